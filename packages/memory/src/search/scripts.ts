/** Those in which an affix or a particle is written up against a foreign name: "USDC를", "وUSDC", "Nimbusом". */
const SCRIPTS = [
  ...["Hang", "Cyrl", "Grek", "Armn", "Geor", "Arab", "Hebr", "Ethi", "Tibt", "Sinh"],
  ...["Deva", "Beng", "Guru", "Gujr", "Orya", "Taml", "Telu", "Knda", "Mlym"],
].map((code) => String.raw`\p{sc=${code}}`);

/** Marks and modifiers belong to no script, and stay with the letter before them. */
const MARKS = String.raw`\p{M}[\p{Lm}&&\p{sc=Common}]`;

const RUN = new RegExp(
  [String.raw`\p{sc=Latn}0-9`, ...SCRIPTS].map((script) => `([${script}][${script}${MARKS}]*)`).join("|"),
  "v",
);

/** A word's pieces, each in one script. Digits go with Latin, so that an address or "inv42" stays whole. */
export function splitByScript(word: string): string[] {
  return /^[a-z0-9]*$/.test(word) ? [word] : word.split(RUN).filter(Boolean);
}
