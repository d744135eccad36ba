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
    en: 'Could not save {path}: {cause}',
    'zh-CN': '无法保存 {path}：{cause}',
  },
} satisfies Record<string, Translated>
