// The device's voices. One that would send a deck's words to a service is never used.

/** Apple lists joke and robot voices among the real ones. Their names are translated, and in Safari their addresses aren't. */
const joke =
  /eloquence|\.speech\.synthesis\.voice\.(?!Alex)|^(Albert|Ba[dh]|Bells|Boing|Bubbles|Cellos|Eddy|Flo\b|Fred\b|Good N|Grand[mp]|Jester|Junior|Kathy|Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)/;

/**
 * Android writes tags such as zh_TW_#Hant and deu-DEU-f00. One with no region means the usual one, which for the pages' English is Britain.
 * @param {string} tag @returns {string[]} the language as it is spoken, and its region in two letters or three
 */
function partsOf(tag) {
  const [first, ...rest] = tag.split(/[-_]/);
  try {
    const usual = new Intl.Locale(rest[0]?.length === 4 ? `${first}-${rest[0]}` : first).maximize();
    const named = rest.find((part) => /^\D{2,3}$/.test(part))?.toUpperCase();
    const region = named ?? (usual.language === "en" ? "GB" : (usual.region ?? ""));
    return [
      usual.language === "zh" && /^(HK|MA?[OC])/.test(region) ? "yue" : usual.language.replace(/^no$/, "nb"),
      region,
    ];
  } catch {
    return [];
  }
}

/** @type {{voice: SpeechSynthesisVoice, parts: string[]}[]} */
let voices = [];

/** Asks for them, which some browsers answer only later. */
export function findVoices() {
  if (!window.speechSynthesis) return;
  voices = speechSynthesis
    .getVoices()
    .filter(({ localService, name, voiceURI }) => localService && !joke.test(voiceURI) && !joke.test(name))
    .map((voice) => ({ voice, parts: partsOf(voice.lang) }));
  speechSynthesis.onvoiceschanged = findVoices;
}

/** The voice of that very region, or else any of the language. @param {string} tag */
export function voiceFor(tag) {
  const [language, region] = partsOf(tag);
  const fitting = voices.filter(({ parts }) => language && parts[0] === language);
  const local = fitting.filter(({ parts: [, own] }) => own[0] === region[0] && own.includes(region[1], 1));
  return (local.find(({ voice }) => voice.default) ?? local[0] ?? fitting[0])?.voice;
}

/** A blank is a pause. @param {string} words */
export const sayable = (words) => words.replace(/[_＿]+/g, ", ");
