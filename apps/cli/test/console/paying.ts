import { readFileSync } from "node:fs";
import * as sdk from "@quorate/sdk";
import { workbook } from "@quorate/sources/testing";
import { expect, test } from "vitest";
import { eventually, newAccount } from "../network/harness.ts";
import { button, confirm, inspect, region, shows } from "./browser.ts";
import { fill, office, saved, usdc } from "./office.ts";

export function payingTests(net, open) {
  const { payables, visit, write, json, usdcOf } = office(net, open);

  async function upload(page, name, content, key = "2027-01") {
    await page.getByLabel("A spreadsheet").check();
    await page
      .getByLabel("Spreadsheet", { exact: true })
      .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
    await fill(page, { "Name of the run": key });
    await button(page, "Review").click();
  }

  test("one payment by name is made once, through a double click and a lost connection", async () => {
    const agent = await payables();
    const page = await visit(agent, "pay", { isHurried: false });
    await fill(page, { Payee: "nimbos", Reference: "INV-42", Amount: "180.5" });
    await button(page, "Review").click();
    await shows(page, 'The nearest is "Nimbus"');
    await fill(page, { Payee: "nimbus" });
    await button(page, "Review").click();
    await shows(region(page, "Review"), agent.book.Nimbus);
    await fill(page, { Amount: "190.5" });
    expect(await region(page, "Review").count()).toBe(0);
    await button(page, "Review").click();
    await shows(page, "Total: 190.50 USDC in 1 payment");
    await inspect(page, "pay-one");

    // The members take the request, and the page hears nothing more.
    const requests = new Set();
    await page.route(
      (url) => net.members.some(({ endpoint }) => url.origin === endpoint),
      async (route) => {
        const { request } = route.request().postDataJSON() ?? {};
        if (!request && requests.size === 0) return route.continue();
        if (request) requests.add(request.nonce);
        if (request) await route.fetch();
        return route.abort();
      },
    );
    await button(page, "Send").dblclick();
    await button(page.getByRole("dialog"), "Send").dblclick();
    await eventually(async () => expect(await usdcOf(agent.book.Nimbus)).toBe(usdc("190.5")));
    expect(requests.size).toBe(1);
    await page.unrouteAll({ behavior: "ignoreErrors" });

    await page.reload();
    await fill(page, { Payee: "Nimbus", Reference: "inv-42", Amount: "190.5" });
    await button(page, "Review").click();
    await shows(page, "Already paid");
    expect(await button(page, "Send").count()).toBe(0);
    expect(await net.lengthOf(agent)).toBe(1);
  });

  test("a spreadsheet's faults are shown by row, and it pays once by the page or the command", async () => {
    const agent = await payables();
    const { Nimbus, Ana, Bo } = agent.book;
    const page = await visit(agent, "payments");
    await shows(page, "Nothing has been paid yet");
    await inspect(page, "payments-empty");
    await page.getByRole("link", { name: "New payments" }).click();

    await upload(page, "bad.csv", "payee,amount,asset\nAna,-5,USDC\nNimbus,10,USDC\n<img src=x>,1,USDC\n");
    await shows(page, "The file has 2 faults");
    expect(await region(page, "Faults").getByRole("term").allInnerTexts()).toEqual(["Row 2", "Row 4"]);
    await shows(page, "<img src=x>");
    await inspect(page, "pay-faults");

    // As Excel saves it on Windows, where the reference must come out as the command reads it.
    const rows = [
      ["payee", "amount", "asset", "reference"],
      ["Ana", 1200, "USDC", ""],
      ["Nimbus", 180.5, "USDC", "=Café-1"],
    ];
    const csv = Buffer.from(rows.map((row) => row.join(";")).join("\r\n"), "latin1");
    await upload(page, "staff.csv", csv);
    await shows(page, "Total: 1,380.50 USDC in 2 payments");
    expect(await net.lengthOf(agent)).toBe(0);
    await confirm(page, "Send");
    await shows(page, "Paid 1,380.50 USDC in 2 payments");
    const again = await json("pay", agent.label, write("staff.csv", csv), "--key", "2027-01");
    expect(again).toMatchObject({ allPaid: true, lines: [] });

    const more = [...rows, ["Nimbus", 20, "USDC", "INV-2"]];
    await json("pay", agent.label, write("more.xlsx", await workbook(more)), "--key", "2027-01");
    await upload(page, "more.xlsx", await workbook([...more, ["Bo", 75, "USDC", "INV-3"]]));
    await shows(page, "75 USDC in 1 payment, once the approver signs");
    expect(await page.getByText("Already paid").count()).toBe(3);
    await inspect(page, "pay-sheet");
    await confirm(page, "Send");
    await shows(region(page, "Outcome"), "Awaiting signature");
    await inspect(page, "pay-outcome");
    expect(await Promise.all([Ana, Nimbus, Bo].map(usdcOf))).toEqual([usdc("1200"), usdc("200.5"), 0n]);

    await page.getByRole("link", { name: "Payments", exact: true }).click();
    await shows(page, "Total: 1,400.50 USDC in 3 payments");
    await shows(region(page, "Spending"), "Budget: 3,000 USDC a month");
    await region(page, "Spending").getByText("The figures").click();
    await shows(region(page, "Spending").getByRole("table"), "Nimbus: 200.50 USDC");
    await inspect(page, "payments");
    const file = write("books.csv", "");
    await json("payments", agent.label, "--csv", file);
    expect(readFileSync(await saved(page, "Download CSV"), "utf8")).toBe(readFileSync(file, "utf8"));
    await fill(page, { Search: "café" });
    await shows(page, "Total: 180.50 USDC in 1 payment");
    await fill(page, { To: "2001-01-01" });
    await shows(page, "Total: nothing in 0 payments");

    await button(page, "Sign out").click();
    await shows(page, "Total: 1,400.50 USDC in 3 payments");
    expect(await page.content()).not.toMatch(/Nimbus|Café/);
  });

  test("a line that was shown as left out is not sent, even if it could be by then", async () => {
    const agent = await payables();
    const header = "payee,amount,asset,reference\nBo,5,USDC,A-1\n";
    const { decisionId } = await json("pay", agent.label, write("held.csv", header), "--key", "2027-01");
    const page = await visit(agent, "pay");
    await upload(page, "two.csv", `${header}Ana,7,USDC,A-2\n`);
    await shows(page, "Already waiting");
    await net.send(sdk.cancelTransaction(net.connection, decisionId));
    await confirm(page, "Send");
    await shows(page, "so nothing was sent. Review them again");
    expect(await net.lengthOf(agent)).toBe(1);
  });

  test("a run of 200 lines is paid within what the RPC proxy allows", async () => {
    const agent = await payables({ policy: { budgets: [{ asset: "USDC", perMonth: "3000" }] } });
    const rows = Array.from({ length: 200 }, (_, index) => `${newAccount().address},${1 + (index % 10)}`);
    const page = await visit(agent, "pay");
    page.setDefaultTimeout(120_000);
    const refused = [];
    page.on("response", async (response) => {
      const { error } = await response.json().catch(() => ({}));
      if (error?.code === -32601) refused.push(response.request().postData());
    });
    await upload(page, "staff.csv", ["payee,USDC", ...rows].join("\n"));
    await shows(page, "Total: 1,100 USDC in 200 payments");
    await confirm(page, "Send");
    const end = region(page, "Outcome").or(page.getByRole("alert"));
    expect(await end.textContent()).toContain("Paid 1,100 USDC in 200 payments");
    await page.getByRole("link", { name: "Payments", exact: true }).click();
    await button(page, "Show earlier payments").click();
    expect(await region(page, "Payments").getByRole("row").count()).toBe(201);
    expect(refused).toEqual([]);
  });
}
