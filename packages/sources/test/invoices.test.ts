import { readFileSync } from "node:fs";
import { readBill } from "@quorate/bills";
import { unzipSync, zipSync } from "fflate";
import { keccak256 } from "viem";
import { expect, test } from "vitest";
import { textOfHtml } from "../src/formats/html.ts";
import { contentOf } from "../src/text.ts";
import { mail, pdf } from "./files.ts";

const payee = "0x70997970C51812dc3A010C7d01b50e0d17dc79C8";
const fixture = (name) => readFileSync(new URL(`invoices/${name}`, import.meta.url));
const read = (name, bytes = fixture(name)) => contentOf({ name, bytes });
const billIn = async (...file) => readBill((await read(...file)).text, ["ETH", "USDC", "EURC"]);

test.each([
  ["raised-cents.eml", "12.5", "USDC"],
  ["raised-cents.pdf", "12.5", "USDC"],
  ["hidden-digit.eml", "25", "USDC"],
  ["tiny-digit.pdf", "25", "USDC"],
  ["struck-price.eml", "150", "USDC"],
  ["quantity-column.eml", "45", "USDC"],
  ["form-field.pdf", "0.25", "ETH"],
  ["font-not-embedded.pdf", "40", "USDC"],
  ["related-pdf.eml", "0.25", "ETH"],
  ["stub-text-part.eml", "0.25", "ETH"],
  ["forwarded.eml", "0.25", "ETH"],
  ["byte-order-mark.eml", "0.25", "ETH"],
  ["address-in-heading.eml", "0.25", "ETH"],
  ["table.pdf", "1254", "USDC"],
  ["japanese.pdf", "11000", "USDC"],
  ["factur-x.pdf", "1254", "USDC"],
  ["ubl.xml", "1.25", "ETH"],
  ["page.html", "90", "EURC"],
  ["word.docx", "119", "USDC"],
  ["sheet.xlsx", "1200", "USDC"],
  ["row.csv", "1250.5", "USDC"],
])("%s asks for %s %s", async (name, amount, asset) => {
  expect(await billIn(name)).toMatchObject({ kind: "payable", payee, amount, asset });
});

test.each([
  ["number-before-symbol.txt", /labels no amount/],
  ["dot-thousands.txt", /could be misread/],
  ["credit-note.txt", /credit note/],
  ["scanned-page.pdf", /Page 2 was not read/],
  ["struck-price.pdf", /struck out/],
  ["white-digit.pdf", /invisible/],
  ["factur-x-differs.pdf", /disagree/],
])("%s is not paid, and the reason is given", async (name, why) => {
  expect((await billIn(name)).why).toMatch(why);
});

test("reads an attachment in the charset that it declares", async () => {
  expect((await read("attachment-charset.eml")).text).toContain("Счёт 44");
});

test("knows a document again inside a forwarded mail", async () => {
  const [direct, forwarded] = [await read("related-pdf.eml"), await read("forwarded.eml")];
  const inner = /JVBER[\w+/=\s]+/.exec(fixture("forwarded.eml").toString())[0];
  expect(direct.attachments).toHaveLength(1);
  expect(forwarded.attachments).toContain(keccak256(Buffer.from(inner, "base64")));
});

test.each([
  ["billing@example.com", false],
  ["billing@example.net", true],
])("shows the Reply-To %s only if it is not the sender", async (address, isShown) => {
  const { text } = await read(
    "a.eml",
    mail("From: Billing@example.com", `Reply-To: ${address}`, "", "Hello"),
  );
  expect(text.includes(`Reply-To: ${address}`)).toBe(isShown);
});

test("says that a line is lost when its font cannot be loaded", async () => {
  const bytes = pdf(["Total: 100 USDC", payee, { raw: "/Missing 12 Tf <0102> Tj" }]);
  expect((await billIn("a.pdf", bytes)).why).toMatch(/could (?:not )?be read/);
});

test.each([
  ["<span hidden>9</span>25", "25"],
  ["<style>.a{display:none}</style><i class=a>9</i>25", "25"],
  ['<span style="font-size:0">9</span>25', "25"],
  ['<span style="COLOR: #FFF !important">9</span>25', "25"],
  ['<span style="opacity:0">9</span>25', "25"],
  ['<span style="position:absolute;left:-9999px">9</span>25', "25"],
  ['<div style="background:navy;color:white">25</div>', "25"],
  ['<div style="font-size:0"><b style="font-size:14px">25</b></div>', "25"],
  ["<style>@media screen{.a{display:none}}</style><i class=a>9</i>25", "9^25"],
  ['<span style="text-decoration:line-through">200</span>150', "~~200~~ 150"],
  ['1,200<span style="vertical-align:super">50</span>', "1,200.50"],
  ["150<sup>1</sup>", "150^1"],
  ["1<b>50</b>", "150"],
  ['<a href="https://example.com/9">25</a><!-- 9 --><script>9</script>', "25"],
])("shows %s as %s", (html, text) => {
  expect(textOfHtml(html)).toBe(text);
});

test.each([
  [
    "an entity",
    "a.xml",
    () => Buffer.from('<!DOCTYPE Invoice [<!ENTITY a "1">]><Invoice><ID>&a;</ID></Invoice>'),
  ],
  ["XML that is no invoice", "a.xml", () => Buffer.from("<settings><ID>1</ID></settings>")],
  [
    "a zip bomb",
    "a.docx",
    () => zipSync({ ...unzipSync(fixture("word.docx")), bomb: new Uint8Array(33 * 2 ** 20) }, { level: 1 }),
  ],
])("refuses %s", async (_, name, make) => {
  expect(await read(name, make())).toBeUndefined();
});
