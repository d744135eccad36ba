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
    en: 'Wrong usage: {cause}. Run with --help to see the usage.',
    'zh-CN': '命令用法有误：{cause}。加上 --help 可查看用法。',
  },
  'node-too-old': {
    en: 'This command needs Node.js 26 or later, but it was started with {version}.',
    'zh-CN': '此命令需要 Node.js 26 或更高版本，当前版本是 {version}。',
  },
  'nothing-chosen': {
    en: 'Name at least one session, or give --all, but not both.',
    'zh-CN': '请指定至少一个会话，或使用 --all，但不能两者同时使用。',
  },
  'needs-one-session': {
    en: 'This works on exactly one session, but {count} were chosen.',
    'zh-CN': '此操作只能用于一个会话，但选中了 {count} 个。',
  },
  'name-is-path': {
    en: 'No session has the id "{name}". For the file or folder of that name, write ./{name}',
    'zh-CN': '没有 ID 为“{name}”的会话。如果指的是同名的文件或文件夹，请写成 ./{name}',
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
  'nothing-open': { en: 'No folder is open.', 'zh-CN': '尚未打开任何文件夹。' },
  'plan-outdated': {
    en: 'Nothing was changed: the session is no longer as it was when this plan was made. Look at the new plan first.',
    'zh-CN': '未做任何改动：生成这个方案之后，会话又发生了变化。请先查看新的方案。',
  },
  'not-repairable': {
    en: 'No repair clears all its faults, so it was left as it is. Its conversation can still be exported.',
    'zh-CN': '没有能消除全部问题的修复方案，因此保持原样。其中的对话仍可导出。',
  },
  'one-change-at-a-time': {
    en: 'Give only one of --withdraw, --preset, --legacy-reader and --rehome at a time.',
    'zh-CN': '--withdraw、--preset、--legacy-reader 和 --rehome 每次只能使用一个。',
  },
  'store-fault-remains': {
    en: 'This fault of the store ({id}) has no automatic repair. Its finding says what to do.',
    'zh-CN': '会话库的这个问题（{id}）无法自动修复，处理方法见该问题的说明。',
  },
  'no-such-rule': {
    en: 'No finding matches "{query}". Run "dsh-workbench diagnose" to check the sessions themselves.',
    'zh-CN': '没有与“{query}”相符的问题类型。可运行 dsh-workbench diagnose 直接检查会话。',
  },
  'no-such-finding': {
    en: 'There is no finding "{id}" here that takes this option. "dsh-workbench diagnose" shows the ids and choices.',
    'zh-CN': '这里没有可使用该选项的问题“{id}”。可运行 dsh-workbench diagnose 查看问题编号和可选项。',
  },
  'nothing-to-undo': {
    en: 'There is no repair of "{name}" to undo in {path}. Run "dsh-workbench backups" to list the repairs.',
    'zh-CN': '{path} 中没有“{name}”的可撤销修复。可运行 dsh-workbench backups 查看修复记录。',
  },
  'not-an-install': {
    en: 'No installed DSH was found at {path}. Choose the desktop app, or the folder of the npm package.',
    'zh-CN': '{path} 处没有找到已安装的 DSH。请选择桌面应用，或 npm 包所在的文件夹。',
  },
  'install-too-old': {
    en: 'The DSH in {path} has no format catalog to ask; 0.1.0 and 0.1.1 have none. Choose a newer install.',
    'zh-CN': '{path} 中的 DSH 没有可供复核的格式目录（0.1.0 和 0.1.1 都没有）。请选择较新的安装。',
  },
  'referee-failed': {
    en: 'The DSH in {path} could not be asked ({cause}). Choose another install, or turn the referee off (--no-referee).',
    'zh-CN': '无法调用 {path} 中的 DSH 复核（{cause}）。请改选其他安装，或关闭复核（--no-referee）。',
  },
  'referee-late': {
    en: 'The DSH in {path} gave no answer in {seconds} s. Try again, or turn the referee off (--no-referee).',
    'zh-CN': '{path} 中的 DSH 在 {seconds} 秒内没有给出结果。请重试，或关闭复核（--no-referee）。',
  },
  'referee-refused': {
    en: 'Your DSH {version} refuses the repaired log, so it was not written. DSH says: {refusal}',
    'zh-CN': '本机的 DSH {version} 拒绝了修复后的日志，因此没有写入。DSH 的报错：{refusal}',
  },
  'successor-needs-referee': {
    en: 'Only an installed DSH can write a file in its current format, and none was found. Name one with --referee PATH.',
    'zh-CN': '只有已安装的 DSH 才能生成其当前格式的文件，但没有找到。请用 --referee 路径 指定一个。',
  },
} satisfies Record<string, Translated>
