import type { Translated } from '../language.ts'

export const tools = {
  'demo-real-store': {
    en: '{path} is, or lies inside, a real DSH store or a folder with other files. Nothing was changed. Choose a new or empty folder for the demo.',
    'zh-CN': '{path} 属于真实的 DSH 会话库，或其中已有其他文件。未做任何更改。请为演示另选一个新的或空的文件夹。',
  },
  'demo-marker-unreadable': {
    en: 'The demo’s record {path} is damaged or from a newer version, so nothing was changed.',
    'zh-CN': '演示记录 {path} 已损坏或来自更新的版本，因此未做任何更改。',
  },
  'demo-id-taken': {
    en: 'There is already a session {id} in {path}. Nothing was overwritten.',
    'zh-CN': '{path} 中已有会话 {id}，未覆盖任何内容。',
  },
  'export-in-store': {
    en: 'Nothing was saved: {path} lies inside a DSH sessions folder, where an extra file can hide every session. Choose another folder.',
    'zh-CN': '未保存：{path} 位于 DSH 的会话目录内，多出的文件可能让所有会话都无法显示。请另选文件夹。',
  },
  'export-over-log': {
    en: 'Nothing was saved: {path} is a session log, or has the name of one. Choose another name.',
    'zh-CN': '未保存：{path} 是会话日志，或与会话日志同名。请换一个文件名。',
  },
  'export-unwritable': {
    en: 'Could not save {path} ({cause}). Choose a file in a folder that exists, can be written to and has room.',
    'zh-CN': '无法保存 {path}（{cause}）。请选择一个已存在、可写入且空间充足的文件夹。',
  },
  'repack-no-header': {
    en: '{path} does not begin with a session header. Repack takes a JSONL export, saved as UTF-8 with one record on each line.',
    'zh-CN': '{path} 的第一行不是会话文件头。请使用导出的 JSONL 文件，以 UTF-8 编码保存，每行一条记录。',
  },
  'repack-bad-line': {
    en: 'Line {line} of {path} is not a JSON object. Look for a missing quote or bracket, or a line break inside a text. Nothing was changed.',
    'zh-CN': '{path} 的第 {line} 行不是有效的 JSON 对象。请检查是否缺少引号或括号，或在文本中间换了行。未做任何更改。',
  },
  'repack-not-utf8': {
    en: 'Line {line} of {path} is not UTF-8. Save the file as UTF-8. Nothing was changed.',
    'zh-CN': '{path} 的第 {line} 行不是 UTF-8 编码。请以 UTF-8 重新保存。未做任何更改。',
  },
  'repack-redacted': {
    en: '{path} is a redacted export, so it cannot replace its original: the redacted text would be lost. Export again without redaction, and edit that file.',
    'zh-CN': '{path} 是脱敏后的导出文件，不能用来替换原日志，否则被脱敏的内容会丢失。请关闭脱敏重新导出后再编辑。',
  },
  'repack-other-session': {
    en: '{path} cannot replace this log, because its header has another “{member}”.',
    'zh-CN': '{path} 的文件头中“{member}”与此会话不一致，不能用来替换此日志。',
  },
  'repack-changed': {
    en: '{path} has changed since it was checked. Nothing was changed. Check it again.',
    'zh-CN': '{path} 在检查之后又被修改过。未做任何更改，请重新检查。',
  },
  'repack-no-original': {
    en: 'The session that {path} came from was not found. Name it with --into, or write a new file with --out.',
    'zh-CN': '找不到 {path} 所属的会话。请用 --into 指定会话，或用 --out 另存为新文件。',
  },
  'repack-out-name': {
    en: 'Nothing was saved: the name {path} must end in .zstd (compressed) or .jsonl (plain).',
    'zh-CN': '未保存：文件名 {path} 必须以 .zstd（压缩）或 .jsonl（纯文本）结尾。',
  },
  'repack-out-or-apply': {
    en: 'Choose either --out, which writes a new file, or --apply, which replaces the original.',
    'zh-CN': '--out（另存为新文件）和 --apply（替换原日志）只能选一个。',
  },
  'compact-needs-turns': {
    en: 'Say how many turns to keep, 1 or more: --keep-last-turns N.',
    'zh-CN': '请用 --keep-last-turns N 指定保留的轮数，至少为 1。',
  },
  'mcp-bad-input': { en: 'The call is not valid: {cause}', 'zh-CN': '调用无效：{cause}' },
  'mcp-high-risk': {
    en: 'This repair would set conversation aside, which only the user can agree to, in DSH Repair Workbench. Nothing was changed.',
    'zh-CN': '此修复会移出部分对话，必须由用户本人在 DSH Repair Workbench 中确认。未做任何更改。',
  },
  'mcp-temporary-app': {
    en: 'This copy of the app runs from a temporary folder, where DSH would not find it again. Use the installer, the .deb or the .tar.gz; on macOS, move the app to Applications.',
    'zh-CN':
      '当前应用是从临时文件夹运行的，DSH 之后将无法找到它。请改用安装版、.deb 或 .tar.gz；在 macOS 上请先把应用移到“应用程序”文件夹。',
  },
} satisfies Record<string, Translated>
