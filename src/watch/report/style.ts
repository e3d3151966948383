export const STYLE = `
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #171b22; --soft: #59626f; --rule: #dfe3e8;
  --changed: #2160c4; --added: #14743f; --removed: #b62b3a; --failed: #8f5600; --first: #c9cfd8 }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #0f1217; --card: #181c24; --ink: #e9ecf1; --soft: #9da7b5; --rule: #2a303b;
    --changed: #7cb0ff; --added: #62cf90; --removed: #ff8f98; --failed: #f0b654; --first: #3c4452 }
}
.changed { --tone: var(--changed) }
.added, .complete, ins { --tone: var(--added) }
.removed, del { --tone: var(--removed) }
.failed, .partial { --tone: var(--failed) }
.same { --tone: var(--soft) }
.first { --tone: var(--first) }
* { box-sizing: border-box }
[hidden] { display: none !important }
body { margin: 0; background: var(--page); color: var(--ink); overflow-wrap: anywhere;
  font: 15px/1.5 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif; font-variant-numeric: tabular-nums }
main { max-width: 62rem; margin: auto; padding: 2rem 1rem }
h1 { margin: 0; font-size: 1.9rem; line-height: 1.2; letter-spacing: -.02em }
h2 { margin: 2rem 0 .6rem; font-size: 1.15rem }
h3, summary { margin: 0; padding: .4rem 0; font-size: 1rem; font-weight: 600 }
summary { cursor: pointer }
summary::marker { color: var(--soft); font-size: .8em }
h3 .note, summary .note { display: inline-block; margin-left: .4em }
details.run { border-bottom: 1px solid var(--rule); padding-inline: .3rem }
details.run summary { font-size: .95rem; font-weight: 500 }
p { margin: .3rem 0 }
a { color: inherit; text-decoration-color: var(--first); text-underline-offset: .2em }
a:hover { text-decoration-color: currentColor }
:focus-visible { outline: 2px solid var(--changed); outline-offset: 2px; border-radius: 4px }
.note, small, dt, .ends, th, footer { color: var(--soft); font-weight: 400 }
footer { margin-top: 2.5rem; font-size: .85rem }
.card { margin: 0; padding: .9rem 1rem; background: var(--card); border: 1px solid var(--rule); border-radius: 10px }
.alert { margin-top: 1rem; border-left: 4px solid var(--tone) }
.tiles, .trends { display: grid; gap: .7rem }
.tiles { grid-template-columns: repeat(4, 1fr); margin: 1.2rem 0 .7rem }
.tiles b { display: block; font-size: 1.7rem; line-height: 1.2; color: var(--tone, inherit); white-space: nowrap }
.trends { grid-template-columns: repeat(auto-fill, minmax(min(21rem, 100%), 1fr)) }
.trends b { color: var(--ink); font-size: 1rem }
.ends, .bar { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline; gap: 0 1rem }
.ends { font-size: .85rem }
.legend { display: flex; flex-wrap: wrap; gap: 0 .8rem }
.key::before { content: ""; display: inline-block; width: .65em; height: .65em; margin-right: .35em; border-radius: 2px;
  background: var(--tone) }
.key.failed::before, rect.failed { opacity: .4 }
svg { display: block; width: 100% }
.bars, .trend { height: 5.5rem; margin: .5rem 0 .3rem; border-bottom: 1px solid var(--rule) }
rect { fill: var(--tone) }
.line { fill: none; stroke: var(--changed); stroke-width: 2; stroke-linejoin: round; vector-effect: non-scaling-stroke }
.spark { flex: none; width: 5.5rem; height: 1.5rem }
#filter { display: flex; gap: .5rem; flex: 0 1 22rem; min-width: 0 }
input, select { min-width: 0; padding: .4rem .6rem; font: inherit; font-size: 16px; color: inherit; background: var(--card);
  border: 1px solid var(--first); border-radius: 8px }
input { flex: 1 }
select { flex: none }
.changes { list-style: none; padding: 0 1rem; margin-bottom: .6rem }
.changes li { display: grid; grid-template-columns: 5.2rem minmax(0, 2fr) minmax(0, 3fr); gap: .3rem 1rem;
  align-items: baseline; padding: .7rem 0 }
.changes li:not([hidden]) ~ li { border-top: 1px solid var(--rule) }
.item { font-weight: 600 }
.item small { display: block }
.tag, del, ins { color: var(--tone); background: color-mix(in srgb, var(--tone) 11%, transparent); border-radius: 4px }
.tag { justify-self: start; padding: .1rem .55rem; border-radius: 1rem; font-size: .8rem; font-weight: 600; white-space: nowrap }
del, ins { padding: 0 .2em; box-decoration-break: clone }
ins { text-decoration: none; font-weight: 600 }
dl { display: grid; grid-template-columns: 6rem minmax(0, 1fr); gap: .25rem .6rem; margin: 0 }
dd { display: flex; justify-content: space-between; gap: .6rem; margin: 0 }
dd summary { padding: 0; font: inherit }
dd [open] summary bdi, dd :not([open]) > summary span { display: none }
.changes .history { grid-column: 2 / -1; display: grid; gap: .5rem }
.version { display: grid; grid-template-columns: 10rem minmax(0, 1fr); gap: 0 1rem; font-size: .9rem }
.version time { color: var(--soft) }
.older { margin-top: 1rem }
button { padding: .4rem .8rem; font: inherit; color: inherit; background: var(--card); border: 1px solid var(--first);
  border-radius: 8px; cursor: pointer }
.diff { white-space: pre-line }
.share { color: var(--soft); font-size: .85rem; white-space: nowrap }
.table { overflow-x: auto; padding-block: .3rem }
.pages, .pages summary { padding: 0; color: var(--soft); font-size: .85rem; font-weight: 400 }
table { width: 100%; border-collapse: collapse }
th, td { padding: .45rem 1rem .45rem 0; text-align: left; vertical-align: top }
td { border-top: 1px solid var(--rule) }
td:first-child:not(.runs *) { width: 1% }
th, .runs td, td:first-child { white-space: nowrap }
@media (max-width: 44rem) {
  h1 { font-size: 1.5rem }
  .tiles { grid-template-columns: 1fr 1fr }
  .trend { height: 3.5rem }
  #filter { flex-grow: 1 }
  .changes li { grid-template-columns: minmax(0, 1fr) auto }
  .changes .tag { grid-area: 1 / 2 }
  .changes dl { grid-column: 1 / -1; grid-template-columns: fit-content(35%) minmax(0, 1fr) }
  .changes .history { grid-column: 1 / -1 }
  .version { grid-template-columns: minmax(0, 1fr) }
  .spark { width: 3.5rem }
  .failures thead { display: none }
  .failures td { display: block }
  .failures td + td, .failures tr:first-child td { border: 0 }
  .failures td + td { padding-top: 0 }
}
@media print { #filter { display: none } li, figure { break-inside: avoid } }
`;
