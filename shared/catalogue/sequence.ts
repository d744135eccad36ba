import type { CatalogueFamily } from './entry.ts'

/** DSH has one message for every break in the numbering. */
const SEQ_GAP = ['has seq gap', 'seq gap in committed region']

export const sequence = {
  'row-unparsable': {
    severity: 'error',
    dshSays: ['unparsable committed event', 'is not valid JSON', 'must be a JSON object'],
    en: {
      title: 'A line of the log cannot be read',
      what: 'The line is blank, cut short, joined to another or mistyped, after a hand edit or two writes at once. DSH refuses the session, or silently drops everything from that line on.',
      repair:
        'Separates joined lines, keeps the readable words of a cut message, and takes out what is left. Everything after the line is kept.',
    },
    'zh-CN': {
      title: '日志中有一行无法读取',
      what: '手动编辑或两次写入相互干扰，使这一行成了空行、被截断、与别的行粘在一起或格式有误。DSH 会拒绝打开会话，或悄悄丢掉从这一行起的所有内容。',
      repair: '拆开粘连的行，保留被截断的消息中还能读出的文字，去掉其余部分。这一行之后的内容全部保留。',
    },
  },
  'seq-invalid': {
    severity: 'error',
    dshSays: [...SEQ_GAP, 'lacks required field seq', 'seq must be a non-negative safe integer'],
    en: {
      title: 'An event has the wrong number',
      what: 'Its number is missing or garbled, while the events around it are in order. DSH refuses the session, or silently drops everything from there on.',
      repair: 'Gives the event the number that its place calls for. Nothing is lost.',
      detail: 'It should be event {seq}.',
    },
    'zh-CN': {
      title: '有一个事件的编号不对',
      what: '它的编号缺失或写错了，而前后的事件顺序正常。DSH 会拒绝打开会话，或悄悄丢掉从这里起的所有内容。',
      repair: '按所在位置补上正确的编号。不会丢失任何内容。',
      detail: '它应当是第 {seq} 号事件。',
    },
  },
  'seq-closer-collision': {
    severity: 'error',
    dshSays: SEQ_GAP,
    en: {
      title: 'A second DSH closed a turn that was still running',
      what: 'Another DSH process took the session for crashed and wrote "interrupted" endings while the first kept working. Both used the same event numbers, so DSH refuses the session.',
      repair: 'Removes the made-up endings and keeps the real work. Nothing real is lost.',
      detail: 'From event {seq}.',
    },
    'zh-CN': {
      title: '另一个 DSH 结束了仍在进行的一轮对话',
      what: '另一个 DSH 进程误以为会话已崩溃，写入了“已中断”的结束记录，而原来的进程还在继续工作。两者用了相同的事件编号，DSH 因此拒绝打开会话。',
      repair: '去掉这些自动补写的结束记录，保留真实的工作内容。不会丢失任何真实内容。',
      detail: '从第 {seq} 号事件开始。',
    },
  },
  'seq-duplicate-rows': {
    severity: 'error',
    dshSays: SEQ_GAP,
    en: {
      title: 'Some events were written twice',
      what: 'A batch was saved again after a crash, or a second DSH left a resume marker under a number that was in use. DSH refuses the session, or silently drops everything from there on.',
      repair: 'Removes the exact copies and the stray marker. Nothing is lost.',
      detail: 'From event {seq}.',
    },
    'zh-CN': {
      title: '有些事件被写入了两次',
      what: '崩溃后同一批事件被再次保存，或者另一个 DSH 用已占用的编号留下了恢复标记。DSH 会拒绝打开会话，或悄悄丢掉从这里起的所有内容。',
      repair: '去掉完全相同的副本和多余的标记。不会丢失任何内容。',
      detail: '从第 {seq} 号事件开始。',
    },
  },
  'seq-packed-overlap': {
    severity: 'error',
    dshSays: SEQ_GAP,
    en: {
      title: 'Part of a streamed answer was written twice',
      what: 'A line repeats fragments of an answer that were already saved, and then goes on. DSH refuses the session, or silently drops everything from there on.',
      repair: 'Takes off the repeated fragments and keeps the new ones. Nothing is lost.',
      detail: 'Near event {seq}.',
    },
    'zh-CN': {
      title: '流式回答有一部分被写入了两次',
      what: '某一行先重复了已保存的回答片段，再接着写新的。DSH 会拒绝打开会话，或悄悄丢掉从这里起的所有内容。',
      repair: '去掉重复的片段，保留新的片段。不会丢失任何内容。',
      detail: '在第 {seq} 号事件附近。',
    },
  },
  'seq-out-of-order': {
    severity: 'error',
    dshSays: SEQ_GAP,
    en: {
      title: 'Some events are in the wrong place',
      what: 'They are all there, but not in the order of their numbers. DSH refuses the session, or silently drops everything from there on.',
      repair: 'Puts them back in order. Nothing is lost.',
      detail: 'Starting with event {seq}.',
    },
    'zh-CN': {
      title: '有些事件的位置不对',
      what: '事件都在，只是没有按编号排列。DSH 会拒绝打开会话，或悄悄丢掉从这里起的所有内容。',
      repair: '把它们放回正确的顺序。不会丢失任何内容。',
      detail: '从第 {seq} 号事件开始。',
    },
  },
  'seq-forked-branches': {
    severity: 'error',
    dshSays: SEQ_GAP,
    en: {
      title: 'The conversation went on in two different ways',
      what: 'Two programs wrote to this session at once, each going on from the same point. Both branches are real, and DSH refuses the session.',
      repair:
        'Keeps both branches, one after the other. You can keep only one instead; the other then stays in the backup.',
      detail: 'They part at seq {seq}: the first starts at row {firstRow}, the second at row {secondRow}.',
      choices: {
        'keep-both': 'Keep both, one after the other',
        'keep-first': 'Keep only the branch written first',
        'keep-second': 'Keep only the branch written later',
      },
    },
    'zh-CN': {
      title: '对话分成了两条不同的分支',
      what: '两个程序同时写入这个会话，各自从同一处继续。两条分支都是真实内容，DSH 因此拒绝打开会话。',
      repair: '两条分支都保留，先后排列。你也可以只保留一条，另一条会留在备份里。',
      detail: '在 seq {seq} 处分叉：第一条从第 {firstRow} 行开始，第二条从第 {secondRow} 行开始。',
      choices: {
        'keep-both': '两条都保留，先后排列',
        'keep-first': '只保留先写入的分支',
        'keep-second': '只保留后写入的分支',
      },
    },
  },
  'seq-hole': {
    severity: 'error',
    dshSays: SEQ_GAP,
    en: {
      title: 'Some events are missing',
      what: 'A batch never reached the disk, or lines were deleted by hand. DSH refuses the session, or silently drops everything after the gap.',
      repair:
        'Keeps everything after the gap, and closes and reopens turns around it with marked placeholders. Lost messages come back if an older copy of the log has them.',
      detail: 'Events {from} to {to} are missing; {recovered} can be recovered from an older copy.',
    },
    'zh-CN': {
      title: '缺少一些事件',
      what: '有一批事件没能写入磁盘，或者有些行被手动删除了。DSH 会拒绝打开会话，或悄悄丢掉缺口之后的所有内容。',
      repair: '保留缺口之后的全部内容，并用带标记的占位记录衔接前后的轮次。如果旧版日志里还有丢失的消息，会一并找回。',
      detail: '缺少第 {from} 至 {to} 号事件，其中 {recovered} 个可以从旧版日志找回。',
    },
  },
} satisfies CatalogueFamily
