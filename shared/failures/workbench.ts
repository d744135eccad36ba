import type { Translated } from '../language.ts'

export const workbench = {
  cancelled: { en: 'Cancelled.', 'zh-CN': '已取消。' },
  'worker-died': {
    en: 'The background task stopped unexpectedly ({cause}). Other sessions are not affected. Try again.',
    'zh-CN': '后台任务意外中止（{cause}）。其他会话不受影响，请重试。',
  },
  'out-of-memory': {
    en: 'This session needs more than the {megabytes} MB of memory that one task may use. Other sessions are not affected.',
    'zh-CN': '处理这个会话所需的内存超过了单个任务的上限（{megabytes} MB）。其他会话不受影响。',
  },
  usage: {
    en: '{cause}. Run with --help to see the usage.',
    'zh-CN': '命令用法有误：{cause}。加上 --help 可查看用法。',
  },
  'nothing-chosen': {
    en: 'Name at least one session, or give --all, but not both.',
    'zh-CN': '请指定至少一个会话，或使用 --all，但不能两者同时使用。',
  },
  'needs-one-session': {
    en: 'This works on exactly one session, but {count} were chosen.',
    'zh-CN': '此操作只能用于一个会话，但选中了 {count} 个。',
  },
  'no-such-session': {
    en: 'There is no session "{name}" in {path}. Run "dsh-workbench scan" to list the sessions.',
    'zh-CN': '{path} 中没有会话“{name}”。可运行 dsh-workbench scan 列出全部会话。',
  },
  'ambiguous-session': {
    en: 'More than one session is called "{name}". Give one of these paths instead: {paths}',
    'zh-CN': '有多个会话都叫“{name}”。请改用其中一个路径：{paths}',
  },
  'outside-location': {
    en: '{path} is not a session of the open folder. It may have been moved or removed.',
    'zh-CN': '{path} 不是当前所打开文件夹中的会话，可能已被移动或删除。',
  },
} satisfies Record<string, Translated>
