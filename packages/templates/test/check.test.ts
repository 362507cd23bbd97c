import { describe, expect, it } from "vitest";
import { checkTemplate } from "../src/index.ts";

describe("checkTemplate", () => {
  it.each([
    "",
    "{{.ConversationId}}{{.ChannelDescription}}{{.MemorySessionId}}{{.ConversationMessageCount}}",
    "{{with .Self}}{{.Name}}{{.IsAgent}}{{.Role}}{{.EnsDomain}}{{.Owner}}{{.Addresses.evm}}{{end}}",
    "{{.InitialRequest.Author.Attributes.anything}}{{.LatestRequest.Content}}",
    "{{range $i, $m := .Messages}}{{$m.Author.Name}}{{.Content}}{{$.Self.Name}}{{else}}{{.Self.Name}}{{end}}",
    "{{range $key, $value := .Self.Attributes}}{{$key}}{{.}}{{end}}{{range len .Sessions}}{{.}}{{end}}",
    "{{range $i, $m := .Messages}}{{range $i}}-{{end}}{{(index $.Messages $i).Content}}{{end}}",
    '{{(index .Messages 0 "Author").Name}}{{index .Self.Addresses "evm"}}{{"x" | index .Self.Attributes}}',
    "{{range slice .ChannelMembers 1}}{{.Role}}{{end}}",
    "{{with and .Messages .LatestRequest}}{{.Content}}{{end}}",
    '{{$last := ""}}{{range .Messages}}{{if $last}}{{$last.Content}}{{end}}{{$last = .}}{{end}}',
    "{{$x := .Self}}{{with $x := .LatestRequest}}{{$x.Content}}{{end}}{{$x.Name}}",
    "{{$x := .Self}}{{$x.Name}}{{$x = .LatestRequest}}{{$x.Content}}",
  ])("accepts %j", (source) => {
    expect(() => checkTemplate(source)).not.toThrow();
  });

  it.each([
    ["{{.Nope}}", "Nope"],
    ["{{.self}}", "self"],
    ["{{.constructor}}", "constructor"],
    ["{{.Self.__proto__}}", "__proto__"],
    ["{{.Messages.length}}", "length"],
    ["{{.Self.Addresses.evn}}", "evn"],
    ["{{.Self.Attributes.team.Name}}", "Name"],
    ["{{if false}}{{.Nope}}{{end}}", "Nope"],
    ["{{if true}}{{else if .Nope}}{{end}}", "Nope"],
    ["{{or true (print .Nope)}}", "Nope"],
    ["{{range .Messages}}{{break}}{{.Nope}}{{end}}", "Nope"],
    ["{{range .Messages}}{{.Self}}{{end}}", "Self"],
    ["{{range .Messages}}{{else}}{{.Content}}{{end}}", "Content"],
    ["{{range $i, $m := .Messages}}{{$i.Content}}{{end}}", "Content"],
    ["{{range .Sessions}}{{.Name}}{{end}}", "Name"],
    ["{{with .Self}}{{.Content}}{{end}}", "Content"],
    ["{{with .Self}}{{else}}{{.Name}}{{end}}", "Name"],
    ["{{with .Self}}{{$.Name}}{{end}}", "Name"],
    ["{{$a := .Self}}{{$b := $a}}{{$b.Content}}", "Content"],
    ["{{$x := .Self}}{{$x = .LatestRequest}}{{$x.Name}}", "Name"],
    ["{{$x := .Self}}{{$x.Content}}{{$x = .LatestRequest}}", "Content"],
    ["{{$x := .Self}}{{range .Messages}}{{$x = .}}{{end}}{{$x.Nope}}", "Nope"],
    ["{{(index .ChannelMembers 0).Content}}", "Content"],
    ['{{index .Self "Nope"}}', "Nope"],
    ["{{(print .Self).Name}}", "Name"],
  ])("refuses %j for the field %s", (source, field) => {
    expect(() => checkTemplate(source)).toThrow(`There is no field "${field}" here`);
  });

  it("gives an unknown field's place, and the fields that there are", () => {
    expect(() => checkTemplate("Hi\n{{range .Messages}}\n  {{.Author.Name}} {{.Text}}{{end}}")).toThrow(
      'Line 3, column 22: There is no field "Text" here. Use one of: Content, Author.',
    );
  });

  it.each([
    ['{{define "a"}}{{end}}', /"define" is not supported/],
    ['{{template "a"}}', /"template" is not supported/],
    ['{{block "a" .}}{{end}}', /"block" is not supported/],
    ["{{call .Self}}", /"call" is not supported/],
    ["{{.Self.Name | html}}", /"html" is not supported/],
    ["{{constructor}}", /"constructor" is not supported/],
    ["{{len}}", /len is given 0 arguments/],
    ["{{1 | not 2}}", /not is given 2 arguments/],
    ["{{.Self.Name 1}}", /not a function/],
    ["{{nil}}", /cannot stand alone/],
    ["{{$x = 1}}", /not declared/],
    ["{{if 1}}{{$x := 1}}{{else}}{{$x}}{{end}}", /not declared/],
    ["{{range .ConversationId}}{{end}}", /Cannot range/],
  ])("refuses %j even in a branch that is never taken", (source, cause) => {
    expect(() => checkTemplate(`{{if false}}${source}{{end}}`)).toThrow(cause);
  });

  it("gives up on a long chain of variables that feed each other backwards", () => {
    const steps = Array.from({ length: 500 }, (_, i) => i);
    const declarations = steps.map((i) => `{{$v${i} := 0}}`).join("");
    const assignments = steps.map((i) => `{{$v${i} = ${i < 499 ? `$v${i + 1}` : "."}}}`).join("");
    expect(() => checkTemplate(`${declarations}{{range .Messages}}${assignments}{{end}}`)).toThrow(
      /too many variables/,
    );
  });
});
