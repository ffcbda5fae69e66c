import assert from "node:assert/strict";
import { test } from "node:test";
import { findVoices, sayable, voiceFor } from "../src/cards/voices.js";

/** Each voice is a tag, a name and any address, in the form and order that its device has. */
const devices = {
  "Safari on a French Mac": {
    marked: true,
    voices: [
      "en-US Bulles com.apple.speech.synthesis.voice.Bubbles",
      "en-GB Eddy com.apple.eloquence.en-GB.Eddy",
      "de-DE Grandma com.apple.eloquence.de-DE.Grandma",
      "en-US Samantha com.apple.voice.compact.en-US.Samantha",
      "en-GB Daniel com.apple.voice.compact.en-GB.Daniel",
      "de-DE Anna com.apple.voice.compact.de-DE.Anna",
      "pt-PT Joana com.apple.voice.compact.pt-PT.Joana",
      "pt-BR Luciana com.apple.voice.compact.pt-BR.Luciana",
      "zh-HK Sinji com.apple.voice.compact.zh-HK.Sinji",
      "zh-TW Meijia com.apple.voice.compact.zh-TW.Meijia",
      "zh-CN Tingting com.apple.voice.compact.zh-CN.Tingting",
    ],
    want: "en Daniel, en-US Samantha, de Anna, pt Luciana, pt-PT Joana, zh-Hans Tingting, zh Tingting, zh-HK Sinji, zh-Hant Meijia, fr none",
  },
  "Chrome on a Mac": {
    voices: [
      "en-US Albert",
      "en-US Bahh",
      "es-ES Flo",
      "es-ES Mónica",
      "en-US Samantha",
      "fr-FR Florence",
      "yue-HK Sinji",
    ],
    want: "en Samantha, es Mónica, fr Florence, zh-HK Sinji, zh none",
  },
  "Chrome for Android": {
    voices: [
      "zh_TW_#Hant Taiwan",
      "zh_CN_#Hans China",
      "yue_HK HongKong",
      "pt_PT Portugal",
      "pt_BR Brazil",
      "iw_IL Israel",
      "no_NO Norway",
    ],
    want: "zh-Hans China, zh-TW Taiwan, zh-HK HongKong, pt Brazil, he Israel, nb Norway",
  },
  "Firefox for Android": {
    voices: [
      "deu-DEU-f00 Germany",
      "spa-ESP-f00 Spain",
      "spa-MEX-f00 Mexico",
      "por-PRT-f00 Portugal",
      "por-BRA-f00 Brazil",
      "zho-CHN-f00 China",
      "* Odd",
    ],
    want: "de Germany, es Spain, es-MX Mexico, pt Brazil, pt-PT Portugal, zh-Hans China, zh-HK none",
  },
};

for (const [device, { voices, want, marked }] of Object.entries(devices)) {
  test(`${device} speaks each language in a real voice of that language`, () => {
    const listed = voices.map((voice) => voice.split(" "));
    const getVoices = () =>
      listed.map(([lang, name, voiceURI = name]) => ({ lang, name, voiceURI, localService: true, default: marked }));
    globalThis.speechSynthesis = { getVoices };
    globalThis.window = globalThis;
    findVoices();
    const tags = want.split(", ").map((wanted) => wanted.split(" ")[0]);
    assert.equal(tags.map((tag) => `${tag} ${voiceFor(tag)?.name ?? "none"}`).join(", "), want);
  });
}

test("a blank is not spelt out", () => assert.equal(sayable("The ____ barks"), "The ,  barks"));
