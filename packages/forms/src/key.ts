import { invalidInput } from "@quorate/protocol";

const LONGEST_KEY = 200;

/** A key that only looks like another would let one invoice be paid twice, so none may hide a character. */
export function parseKey(key: string | undefined): string {
  if (!key?.trim())
    throw invalidInput("The decision has no key. Name it with --key, such as --key invoice-42.");
  if (key.length > LONGEST_KEY)
    throw invalidInput(`The key is too long, at ${key.length} characters. Use at most ${LONGEST_KEY}.`);
  if (key !== key.trim() || /[\p{Cc}\p{Cf}]/u.test(key)) {
    throw invalidInput(
      `The key ${JSON.stringify(key)} has an invisible character or a space at one end. Remove it.`,
    );
  }
  return key;
}
