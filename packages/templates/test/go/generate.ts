import { data } from "./data.ts";

const words = (text) => text.trim().split(/\s+/);

const TEXTS = words(
  String.raw`.S .Odd .Code .Empty $.In.In.S .é "" "a" "bc" "é\n" "\xff\303" "\u00e9\U0001F600"`,
);
const INTEGERS = words(".N .Zero .Minus $.In.N 0 1 2 3 -1 +2 'a' '世' 0x1F 017 0b11 1_0");
const FLOATS = words(".F .Tiny .Huge 0.0 -0.0 1.0 .5 1e3 1e6 123456.0 -2.75 0.0001 0.00001 999999.5 0x1.8p1");
const LISTS = words(".L .Ns .Mixed .None .Rows $.L $.Ns");
const MAPS = words(".M .Bare .In $.In.In");
const OTHERS = words(".T .No true false .Nil .Gone .In.Nil .Gone.X .Name . nil");
const WIDE = words(".Big 9223372036854775807 -9223372036854775808 1114112 55296 173 127 128512");
const VERBS = [..."vvvssddqqxXtbcoOUeEfFgGTwz!é%"];
const SCRAPS = [
  ...words("{{ }} {{- -}} ( ) | . $ $x := = , \" ' ` \\ /* */ - else end if nil .N é"),
  " ",
  "\n",
];

/** Seeded templates of Go's subset. Most are sound, and some are wrong on purpose. */
export function generate(seed, count) {
  let state = seed;
  function random() {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((again ^ (again >>> 15)) >>> 0) / 2 ** 32;
  }
  const below = (limit) => Math.floor(random() * limit);
  const pick = (list) => list[below(list.length)];
  const oneOf = (...makers) => pick(makers)();
  const maybe = (chance, text) => (random() < chance ? text : "");
  const some = (least, most, make) => Array.from({ length: least + below(most - least + 1) }, make);

  const float = () =>
    oneOf(
      () => pick(FLOATS),
      () => `${below(4000) / 8}`.replace(/^\d+$/, "$&.0"),
      () => `${maybe(0.3, "-")}${below(10 ** (1 + below(17)))}e${below(40) - 25}`,
      () => `${pick(["1", "5", "9.9999999999999999", `${random()}`.slice(0, 19)])}e${below(630) - 323}`,
    );
  const atom = () => pick(pick([TEXTS, INTEGERS, FLOATS, LISTS, MAPS, OTHERS]));
  const printable = () =>
    oneOf(
      atom,
      atom,
      float,
      () => pick(WIDE),
      () => `(index .S ${below(9)})`,
    );

  function directive() {
    const index = () => maybe(0.05, pick(["[1]", "[2]", "[0]", "[9]", "[", "[]", "[x]"]));
    const size = () => pick(["", "0", "1", "2", "3", "5", "8", "12", "20", "*"]);
    const flags = some(0, 2, () => pick([..."+-# 0"])).join("");
    return `%${flags}${index()}${maybe(0.5, size())}${maybe(0.4, `.${index()}${size()}`)}${index()}${pick(VERBS)}`;
  }

  function printf(argument) {
    const directives = some(1, 2, directive);
    const args = directives.map((it) => (it.includes("*") ? `${below(12) - 4} ` : "") + argument());
    return `printf "${directives.join("|")}${maybe(0.03, pick(["%", "%."]))}" ${args.join(" ")}${maybe(0.05, " 1 nil")}`;
  }

  function call(depth, names) {
    const any = () => operand(depth - 1, names);
    const like = (list) => (random() < 0.9 ? pick(list) : any());
    const kind = pick([TEXTS, INTEGERS, FLOATS]);
    // Go cannot slice by an index that comes straight from a map; parentheses make it an ordinary value.
    const position = () => (random() < 0.9 ? below(4) : `(${any()})`);
    return oneOf(
      () => `${pick(["and", "or"])} ${some(1, 3, any).join(" ")}`,
      () => `not ${any()}`,
      () => `${pick(words("eq ne lt le gt ge"))} ${like(kind)} ${like(kind)}`,
      () => `eq ${some(2, 3, any).join(" ")}`,
      () => `len ${like(pick([TEXTS, LISTS, MAPS]))}`,
      () => `index ${like(pick([TEXTS, LISTS]))} ${some(0, 1, position).join(" ")}`,
      () =>
        `index ${like(MAPS)} ${some(1, 2, () => `"${pick([...Object.keys(data.M), "In", "S"])}"`).join(" ")}`,
      () => `slice ${like(pick([TEXTS, LISTS]))} ${some(0, 3, position).sort().join(" ")}`,
      () => `${pick(["print", "println"])} ${some(0, 3, any).join(" ")}`,
      () => printf(any),
    );
  }

  function operand(depth, names) {
    if (depth > 0 && random() < 0.3) return `(${pipeline(depth, names)})${maybe(0.04, ".S")}`;
    return names.length > 0 && random() < 0.4 ? pick(names) + maybe(0.1, ".Name") : atom();
  }

  function pipeline(depth, names) {
    const first = random() < 0.5 ? call(depth, names) : operand(depth - 1, names);
    return (
      first + maybe(0.15, ` | ${pick(["print", "not", "len", "and 1", "or 0", 'printf "<%v>"', "eq nil"])}`)
    );
  }

  const space = () => pick(["", "", "", " ", "\n", " \t"]);
  const action = (body) => `{{${maybe(0.15, "- ")}${space()}${body}${space()}${maybe(0.15, " -")}}}`;

  function control(depth, names, inRange) {
    const kind = pick(["if", "with", "range", "range"]);
    const declared = some(0, kind === "range" ? 2 : 1, () => pick(["$i", "$x", "$y"]));
    const declaration = declared.length > 0 ? `${declared.join(", ")} ${random() < 0.9 ? ":=" : "="} ` : "";
    const subject =
      kind === "range" ? pick([...LISTS, ...MAPS, "2", "0", ".Nil", atom()]) : pipeline(1, names);
    const inner = (loops) => block(depth - 1, [...names, ...declared], loops);
    const chained = kind === "range" ? "" : maybe(0.25, action(`else ${kind} ${atom()}`) + inner(inRange));
    const otherwise = maybe(0.4, action("else") + inner(inRange));
    const body = inner(inRange || kind === "range");
    const text = action(`${kind} ${declaration}${subject}`) + body + chained + otherwise + action("end");
    // Inside a block the dot has moved, so most fields are read from the root.
    return text.replace(/(?<=[ ({])\.(?=[A-Z])(?!Name)/g, (dot) => (random() < 0.9 ? "$." : dot));
  }

  function block(depth, outer, inRange) {
    const names = [...outer];
    function statement() {
      const choice = random();
      if (choice < 0.2) return pick(["a", " b ", "\n", " \r\n\t", "é\u00a0", "}} {", "-"]);
      if (choice < 0.24) return `{{${maybe(0.5, "- ")}/* c\n */${maybe(0.5, " -")}}}`;
      if (choice < 0.5 && depth > 0) return control(depth, names, inRange);
      if (choice < 0.58 && inRange)
        return `{{if ${operand(0, names)}}}${action(pick(["break", "continue"]))}{{end}}`;
      if (choice < 0.85) return action(pipeline(2, names));
      const value = pipeline(1, names);
      if (names.length > 0 && random() < 0.6) return action(`${pick(names)} = ${value}`);
      names.push(pick(["$x", "$y"]));
      return `${action(`${names.at(-1)} := ${value}`)}{{${pick(names)}}}`;
    }
    return some(1, 2, statement).join("");
  }

  function damaged() {
    const characters = [...block(1, [], false)];
    characters.splice(below(characters.length), below(3), maybe(0.7, pick(SCRAPS)));
    return characters.join("");
  }

  const shown = (literal) => `{{printf "%T %#[1]v" ${literal}}}`;
  const digits = () => some(1, 5, () => pick(words("0 0 1 7 9 _ . e E x 0x 0b 0o f p + -"))).join("");
  const escapes = () =>
    some(0, 2, () =>
      pick(
        words(String.raw`a é 😀 ' " \' \" \\ \n \a \q \x4 \xe9 \101 \400 \8 \u00e9 \ud800 \U00110000`).concat(
          "\r",
          "\n",
        ),
      ),
    ).join("");

  return Array.from({ length: count }, () =>
    oneOf(
      () => block(2, [], false),
      () => control(2, [], false),
      () => action(call(2, [])),
      () => `{{${printf(printable)}}}`,
      () => `{{${printf(printable)}}}`,
      () => `{{printf "${directive().replace(/.$/u, pick([..."vbeEfgGxX"]))}" ${float()}}}`,
      () => shown(oneOf(digits, () => pick([..."\"'`"]).replace(/./, (mark) => mark + escapes() + mark))),
      damaged,
    ),
  );
}
