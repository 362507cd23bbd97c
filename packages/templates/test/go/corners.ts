/** Cases that the generator is unlikely to reach, one to a line. */
export const corners = String.raw`
{{.constructor}}|{{.__proto__}}|{{.M.toString}}|{{index . "constructor"}}|{{.M.size}}
{{.L.length}}
{{.S.length}}
{{.Code}}{{printf .Code 1}}{{print .Code}}
{{.Nil}}|{{print .Nil}}|{{.Gone}}|{{print .Gone}}|{{.Gone.Deeper}}|{{(.Nil).X}}
{{.Nil.X}}
{{range .Mixed}}{{.}},{{end}}
{{range slice .Mixed 2 3}}{{.X}}{{end}}
{{.Gone.X 1 2}}{{1 | .Gone.X}}
{{range .Ns}}{{range $.None}}{{else}}{{break}}{{end}}{{.}}{{end}}
{{range .Ns}}{{range $.None}}{{else}}{{continue}}{{end}}{{.}}{{end}}
{{range .None}}{{else}}{{break}}{{end}}
{{range $i, $e := .None}}{{else}}{{$i}}{{$e}}{{end}}
{{$i := 0}}{{$e := 0}}{{range $i, $e = .L}}{{end}}{{$i}}{{$e}}
{{range $x, $x := .L}}{{$x}}{{end}}
{{$l := .L}}{{range $i, $l}}{{$i}}{{end}}
{{range $i, $e := 3}}{{end}}
{{range index .S 0}}{{if eq . 2}}{{printf "%T" .}}{{end}}{{end}}
{{if .T}}{{$x := 1}}{{else}}{{$x}}{{end}}
{{if .No}}{{$x := 1}}{{else}}{{$x}}{{end}}
{{if .No}}{{$x = 1}}{{end}}ok
{{$x := $x}}
{{$x:=1}}{{$x}}{{($y := 2)}}{{$y}}{{$ = 3}}{{$}}
{{$x=1}}
{{with .Empty}}a{{else with .N}}{{.}}{{else}}c{{end}}
{{with .Empty}}a{{else if .N}}b{{end}}
{{slice (slice .L 0 1) 1 3}}{{slice (slice .L 1 2 3) 0 2}}
{{slice (slice .L 0 1 2) 0 3}}
{{slice .S 0 2}}|{{print (slice .S 0 2) (slice .S 2 3)}}|{{slice .S 0 2}}{{slice .S 2}}|{{slice .S 8 10}}
{{and 0 (len 1)}}{{or 1 (len 1)}}{{len 1 | or 1}}
{{.N | }}{{(.N |)}}
{{-3}} {{- 3}} {{3 -}} {{- /* c */ -}} {{/* }} */}}
{{ /* c */ }}
{{/*/}}
{{-0x1e}} {{printf "%T %T %T" -0x1e 0x1e 'e'}} {{-0.0}} {{-0}}
{{printf "%.0f %.0f %.0f %.1f %.2f %.0e %.1g" 0.5 1.5 2.5 0.25 1.005 25.0 0.25}}
{{printf "%.20e %.15e %.3e %.17g" 1e23 1e23 1e23 1e23}}
{{printf "%.120f %x %b %.0x %#x %#X" 0.1 5e-324 5e-324 1.5 1.0 1.0}}
{{printf "%[2]*[1]d|%[3]d|%[0]d|%[x]d|%[1]2d|%[" 1 4}}
{{printf "%!|%\xff|%é|%" 1 2 3 4}}
{{printf "%*d|%.*d|%-*d|" 1000001 1 -1 2 -3 4}}
`
  .trim()
  .split("\n");
