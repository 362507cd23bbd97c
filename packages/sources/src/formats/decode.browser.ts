const MARKS: Record<string, string> = {
  "255,254": "utf-16le",
  "254,255": "utf-16be",
  "239,187,191": "utf-8",
};

/** `decode` for a browser, which has every encoding built in. */
export function decode(bytes: Uint8Array, { charset }: { charset?: string | undefined } = {}): string {
  const named = MARKS[bytes.subarray(0, 2).join()] ?? MARKS[bytes.subarray(0, 3).join()] ?? charset;
  try {
    return new TextDecoder(named, { fatal: !named }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
