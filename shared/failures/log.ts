import type { Translated } from '../language.ts'

/** What each limit counts, as it reads in the `past-limit` text. */
export const limitNames = {
  'decoded-bytes': { en: 'bytes when unpacked', zh: '解压后的字节数' },
  'row-bytes': { en: 'bytes in one line', zh: '单行的字节数' },
  rows: { en: 'lines', zh: '行数' },
  nesting: { en: 'levels of nesting in one line', zh: '单行的嵌套层数' },
  'objects-in-a-row': { en: 'objects and arrays in one line', zh: '单行中的对象和数组个数' },
  frames: { en: 'compressed blocks', zh: '压缩块的个数' },
  'window-bytes': { en: 'bytes of compression window', zh: '压缩窗口的字节数' },
  'damaged-places': { en: 'damaged places', zh: '损坏位置的个数' },
  'damaged-bytes-searched': { en: 'bytes searched for intact blocks', zh: '为寻找完好数据块而搜索的字节数' },
}

export const log = {
  unreadable: {
    en: '{path} cannot be read ({cause}). Check that it is a file, and that you have permission to read it.',
    'zh-CN': '无法读取 {path}（{cause}）。请确认它是一个文件，并且你有读取权限。',
  },
  'changed-while-reading': {
    en: '{path} was replaced or shortened while it was being read. Check it again.',
    'zh-CN': '{path} 在读取过程中被替换或截短了，请重新检查。',
  },
  'empty-file': {
    en: '{path} is empty: it has no bytes at all. DSH skips it, and there is nothing to repair. If it once held a conversation, restore it from a copy.',
    'zh-CN': '{path} 是空文件，没有任何内容。DSH 会跳过它，无需修复；如果其中原本有对话，请从你自己的备份中恢复。',
  },
  'not-a-log': {
    en: 'Neither a session header nor any event can be read in {path}. It is not a DSH session log in UTF-8, or all of it is damaged. Choose the session’s folder or its session….jsonl.zstd file, or restore the log from a copy.',
    'zh-CN':
      '在 {path} 中既读不到会话头，也读不到任何事件。它不是 UTF-8 编码的 DSH 会话日志，或者已全部损坏。请改选会话文件夹或其中的 session….jsonl.zstd 文件，或从你自己的备份中恢复。',
  },
  'too-new': {
    en: 'This log is in format v{version}, from a newer DSH. That is not damage, and the workbench leaves it alone.',
    'zh-CN': '这份日志是 v{version} 格式，由更新版本的 DSH 写入。这不是损坏，工作台不会改动它。',
  },
  'past-limit': {
    en: 'This log is past a limit of the workbench (at most {max} {en}), so it was not checked. It has not been changed.',
    'zh-CN': '这份日志超出了工作台的限制（{zh}最多 {max}），因此未作检查。文件没有被改动。',
  },
} satisfies Record<string, Translated>
