// The device's voices. One that would send a deck's words to a service is never used.

/** @param {string} tag */
const plain = (tag) => tag.toLowerCase().replace("_", "-");

/** @type {SpeechSynthesisVoice[]} */
let voices = [];

/** Asks for them, which some browsers answer only later. */
export function findVoices() {
  if (!window.speechSynthesis) return;
  voices = speechSynthesis.getVoices().filter(({ localService }) => localService);
  speechSynthesis.onvoiceschanged = findVoices;
}

/** The voice of that very region, or else any of the language. @param {string} tag */
export function voiceFor(tag) {
  const [language, ...rest] = plain(tag).split("-");
  const region = rest.find((part) => part.length === 2) ?? { en: "gb", zh: "cn" }[language] ?? language;
  const fitting = voices.filter(({ lang }) => plain(lang).split("-")[0] === language);
  const local = fitting.filter(({ lang }) => plain(lang).endsWith(`-${region}`));
  return local.find((voice) => voice.default) ?? local[0] ?? fitting[0];
}
