export const HTML_STYLE = `
:root { color-scheme: light dark; --page: #fff; --text: #1b2030; --muted: #586074; --line: #e1e4ea; --sunken: #f4f5f8;
  --accent: #3150cf; --accent-soft: #ebefff; --error: #b52626; --error-soft: #fdecec; }
@media screen and (prefers-color-scheme: dark) { :root { --page: #14161b; --text: #e7e9ee; --muted: #a3abbb;
  --line: #2e333e; --sunken: #1c1f26; --accent: #97adff; --accent-soft: #232c4d; --error: #ff9892; --error-soft: #3c2022; } }
* { box-sizing: border-box; }
body { max-width: 820px; margin: 0 auto; padding: 40px 24px 80px; background: var(--page); color: var(--text);
  font: 15px/1.6 system-ui, 'PingFang SC', 'Microsoft YaHei UI', 'Noto Sans CJK SC', sans-serif; overflow-wrap: anywhere; }
header h1 { margin: 0 0 12px; font-size: 26px; line-height: 1.3; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 2px 20px; margin: 0 0 16px; font-size: 13px; }
dt, time, summary, .turn { color: var(--muted); }
dd { margin: 0; }
.turn { display: flex; align-items: center; gap: 12px; margin: 36px 0 12px; font-size: 13px; }
.turn::after { flex: 1; border-top: 1px solid var(--line); content: ''; }
article { margin: 16px 0 6px; }
article > h3 { display: flex; justify-content: space-between; gap: 12px; margin: 0 0 4px; font-size: 13px; }
time { flex: none; font-size: 12px; font-weight: 400; }
.user, .summary { padding: 12px 16px; border-radius: 12px; background: var(--accent-soft); }
.user > h3 { color: var(--accent); }
.summary { border: 1px dashed var(--muted); background: none; }
.prose > * { margin: 8px 0; }
.user .prose > :last-child { margin-bottom: 0; }
.prose :is(h1, h2, h3, h4) { font-size: 16px; }
pre, code { border-radius: 6px; background: var(--sunken); font: 12.5px/1.55 ui-monospace, Menlo, Consolas, monospace; }
code { padding: 1px 5px; }
pre { margin: 0; padding: 10px 12px; white-space: pre-wrap; }
pre code { padding: 0; }
blockquote { padding-left: 12px; border-left: 3px solid var(--line); color: var(--muted); }
table { border-collapse: collapse; }
th, td { padding: 4px 12px; border: 1px solid var(--line); text-align: left; }
details { margin: 6px 0; border: 1px solid var(--line); border-radius: 8px; font-size: 13px; }
summary { overflow: hidden; padding: 5px 12px; text-overflow: ellipsis; white-space: nowrap; cursor: pointer; }
summary b { margin-right: 6px; color: var(--text); font-weight: 600; }
details[open] > summary span { display: none; }
details > .prose { padding: 0 12px; }
.tool { background: var(--sunken); }
.failed summary b { color: var(--error); }
.notice { margin: 12px 0; padding: 8px 12px; border-radius: 8px; background: var(--sunken); color: var(--muted); font-size: 13px; }
.damage { background: var(--error-soft); color: var(--error); }
`
