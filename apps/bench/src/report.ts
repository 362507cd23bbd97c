const rounded = (_key: string, value: unknown): unknown =>
  typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(3)) : value;

/** A benchmark's figures, as JSON or beside their meanings and targets. */
export function formatReport<Report extends { details: unknown }>(
  report: Report,
  rows: readonly [field: keyof Report, meaning: string, target: string][],
  json = false,
): string {
  if (json) return JSON.stringify(report, rounded, 2);
  const lines = rows.map(
    ([field, meaning, target]) =>
      `${meaning.padEnd(56)} ${String(rounded("", report[field])).padStart(7)}   ${target}`,
  );
  return [...lines, JSON.stringify(report.details, rounded)].join("\n");
}
