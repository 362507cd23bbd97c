import { invalidInput } from "@quorate/protocol";
import { maxUint256, parseUnits } from "viem";
import { quote } from "./typed.ts";

/** What it takes to read and write amounts of an asset. */
export type Unit = { symbol: string; decimals: number };

/** Digits in threes, set apart by a space or an underscore: neither is a decimal mark anywhere. */
const GROUPED = /^[1-9]\d{0,2}(?:[\s_]+\d{3})+(?:\.\d+)?$/;
const PLAIN = /^(?:\d+\.?\d*|\.\d+)$/;

/** Whole tokens to base units. It never rounds, and never guesses. */
export function parseAmount(typed: string, { symbol, decimals }: Unit): bigint {
  const text = typed.trim();
  if (/^[\d\s.]*\d\s*,[\d\s.,]*$/.test(text)) {
    throw invalidInput(
      `The amount ${quote(text)} has a comma, which can mark thousands or decimals. Write it like 1000 or 1.5.`,
    );
  }
  const digits = GROUPED.test(text) ? text.replace(/[\s_]/g, "") : text;
  if (!PLAIN.test(digits)) {
    throw invalidInput(
      `${quote(text)} is not an amount of ${symbol}. Write whole tokens in plain digits, like 12.5.`,
    );
  }
  const places = (digits.split(".")[1] ?? "").replace(/0+$/, "").length;
  if (places > decimals) {
    throw invalidInput(
      `The amount ${quote(text)} has more decimals than the ${decimals} of ${symbol}. Write at most ${decimals}.`,
    );
  }
  const amount = parseUnits(digits, decimals);
  if (amount > maxUint256)
    throw invalidInput(`The amount ${quote(text)} is too large for any token. Check it.`);
  return amount;
}

/** Takes "0.5 ETH", "0.5eth", "ETH 0.5" or "12.5 0xA0b8…" apart. `asset` is empty if there is none. */
export function splitAmount(typed: string): { amount: string; asset: string } {
  const text = typed.trim();
  const shapes = [
    /^(?<amount>.+?)\s*(?<asset>0x[0-9a-f]{40})$/is,
    /^(?<asset>0x\w+|[a-z]\S*)\s+(?<amount>[\d.].*)$/is,
    /^(?<amount>.*[\d.])\s+(?<asset>0x\w*|\d*[a-z]\S*)$/is,
    /^(?<amount>[^a-z]*[\d.])(?<asset>[a-z]{2}\S*)$/is,
  ];
  const groups = shapes.map((shape) => shape.exec(text)?.groups).find(Boolean);
  return { amount: groups?.amount ?? text, asset: groups?.asset ?? "" };
}
