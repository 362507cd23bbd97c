import { expect, test } from "vitest";
import { contentOf } from "../src/text.ts";
import { mail, pdf } from "./files.ts";

const textOf = async (name, bytes) => (await contentOf({ name, bytes }))?.text;

const saved = "Café: 5 €\r\nDue “now”\r\n";
const utf16 = Buffer.from(`\ufeff${saved}`, "utf16le");

test.each([
  ["UTF-8", Buffer.from(saved)],
  ["UTF-8 with a mark", Buffer.from(`\ufeff${saved}`)],
  ["UTF-16", utf16],
  ["big-endian UTF-16", Buffer.from(utf16).swap16()],
  ["Windows-1252", Buffer.from("Caf\xe9: 5 \x80\r\nDue \x93now\x94\r\n", "latin1")],
])("reads a text file saved as %s", async (_, bytes) => {
  expect(await textOf("NOTE.TXT", bytes)).toBe("Café: 5 €\nDue “now”");
});

test("reads every page of a PDF, line by line", async () => {
  const text = await textOf("a.pdf", pdf(["Invoice 42", "Chairs"], ["Total 0.5 ETH"]));
  expect(text).toBe("Invoice 42\nChairs\n\nTotal 0.5 ETH");
});

test.each([
  ["a PDF with no text", "scan.pdf", pdf([])],
  ["a damaged PDF", "a.pdf", Buffer.from("%PDF-1.4 and then nothing")],
  ["a binary file named as text", "a.txt", Buffer.from([0x50, 0x4b, 3, 4, 0, 0])],
  ["another format", "a.odt", Buffer.from("words")],
])("finds no text in %s", async (_, name, bytes) => {
  expect(await textOf(name, bytes)).toBeUndefined();
});

test("reads a mail's encoded headers, its body and the PDF attached to it", async () => {
  const bytes = mail(
    "From: =?utf-8?Q?Ren=C3=A9e?= <renee@example.com>",
    "To: ap@example.org",
    "Subject: =?utf-8?B?RmFjdHVyZSBuwrA0Mg==?=",
    'Content-Type: multipart/mixed; boundary="b"',
    "",
    "--b",
    "Content-Type: text/plain; charset=iso-8859-1",
    "Content-Transfer-Encoding: quoted-printable",
    "",
    "Voil=E0 the in=",
    "voice.",
    "--b",
    'Content-Type: application/pdf; name="42.pdf"',
    "Content-Transfer-Encoding: base64",
    "",
    pdf(["Total 0.5 ETH"]).toString("base64"),
    "--b",
    'Content-Type: image/png; name="stamp.png"',
    "",
    "x",
    "--b--",
  );
  expect(await textOf("a.eml", bytes)).toBe(
    [
      "From: Renée <renee@example.com>\nTo: ap@example.org\nSubject: Facture n°42",
      "Voilà the invoice.",
      'Attachment "42.pdf":\nTotal 0.5 ETH',
      '[Attachment "stamp.png" was not read: its format is not supported.]',
    ].join("\n\n"),
  );
});

test("keeps the cells of an HTML mail apart", async () => {
  const html =
    "<style>p{}</style><table><tr><td>2</td><td>50&nbsp;ETH</td></tr><tr><td>Due</td></tr></table>";
  const text = await textOf("a.eml", mail("Content-Type: text/html", "", html));
  expect(text).toBe("2 | 50 ETH\nDue");
});
