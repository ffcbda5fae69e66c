// Where a word that is wider than its card may break. A browser's own rules need the language, which a list doesn't name.

const vowels = "aeiouyà-æè-ïò-öø-ýаеёиоуыэюяіαεηιουωά-ίό-ώ";
const [vowel, consonant] = [`[${vowels}]`, `[^\\P{L}${vowels}]`];
const onset = `(?:sch|[cpstw]h|[bcdfgpt]r|[bcfgp]l|${consonant})`;
const syllable = new RegExp(`${vowel}${consonant}*?(?=${onset}${vowel})`, "giu");
const letter = /[\p{L}\p{N}\p{P}]\p{M}*(?=[\p{L}\p{N}])/gu;

/** @param {string} text */
export const longestWord = (text) => Math.max(...text.split(/\s/).map(({ length }) => length));

/** Puts soft hyphens between the syllables of the longest words, and leaves the others whole. @param {string} text */
export const bySyllable = (text) =>
  text.replace(/\S+/g, (word) =>
    word.replace(syllable, (part, at) => {
      const end = at + part.length;
      return word.length > 0.7 * longestWord(text) && end >= 2 && word.length - end >= 3 ? `${part}\u00ad` : part;
    }),
  );

/** The last resort. @param {string} text */
export const byLetter = (text) => text.replace(letter, "$&\u00ad");
