import type { CatalogueFamily } from './entry.ts'

export const surface = {
  'surface-replace-invalid': {
    severity: 'error',
    dshSays: [
      'replacement range is not on the current surface',
      'not found in surface',
      'omit a shadowed surface node',
      'must include every shadowed surface node',
      'may change only content',
      'must rewrite exactly one current node',
      'must target a current tool/result',
      'surface replacement cannot shadow the protected system head',
      'replacement sourceEventSeqs requires an array',
    ],
    en: {
      title: 'A replacement covers the wrong messages',
      what: 'A message that stands in for earlier ones, after a rewind, an edit or a summary, names messages that the model no longer sees or leaves some out.',
      repair:
        'Works the range out again from the messages that are there. If none is left, the message is shown in its own place. Nothing leaves the log.',
    },
    'zh-CN': {
      title: '替换记录覆盖的消息不对',
      what: '回退、编辑或摘要之后用来替代旧消息的记录，指向了模型已经看不到的消息，或者漏掉了其中一些。',
      repair: '根据现有消息重新计算范围；如果已无可替换的消息，就让它按普通消息显示。日志中的内容不会减少。',
    },
  },
  'stale-seq-reference': {
    severity: 'error',
    dshSays: [
      'sourceEventSeqs ranges must contain unique earlier seqs',
      'sourceEventSeqs must reference earlier events',
      'targets consumed assistant/chunk',
      'must name an earlier event',
      'must identify an earlier event',
      'command/done has invalid sourceEventSeq',
      'is not a current surface node',
      'image/offload:',
      'sourceEventSeqs must be unique earlier seqs',
    ],
    en: {
      title: 'An event points at the wrong row',
      what: 'Rows were added or removed and the references between them were not updated.',
      repair: 'Keeps the references that still hold and drops the others. No message changes.',
    },
    'zh-CN': {
      title: '事件引用了错误的记录',
      what: '日志增删过记录，但记录之间的引用没有随之更新。',
      repair: '保留仍然有效的引用，去掉其余的。消息内容不变。',
    },
  },
  'system-head-missing': {
    severity: 'error',
    dshSays: [
      'system/message requires a protected first surface head',
      'surface before first step cannot acquire a system head',
      'changed request prompt outside an open step',
    ],
    en: {
      title: 'A message comes before the system prompt',
      what: 'DSH needs the system prompt first, inside a step. An importer, a plugin or an early build put a message before it.',
      repair:
        'Starts the step earlier, or adds an empty system prompt at the front as DSH’s own migration does. The messages keep their order.',
    },
    'zh-CN': {
      title: '有消息出现在系统提示词之前',
      what: 'DSH 要求系统提示词位于最前面，并且处在某个步骤之内。导入工具、插件或早期版本把消息放在了它前面。',
      repair: '让步骤提前开始，或像 DSH 自己迁移时那样在最前面补一条空的系统提示词。消息顺序不变。',
    },
  },
  'compaction-span-invalid': {
    severity: 'error',
    dshSays: [
      'shadowedSeqs do not name an exact current surface span',
      'compaction cannot shadow the protected system head',
      'shadowedRange must match shadowedSeqs endpoints',
      'compaction shadowedRange',
      'compaction range',
    ],
    en: {
      title: 'A summary lists the wrong messages',
      what: 'The list of messages that a compaction summarised does not match what the model saw at that point.',
      repair:
        'Works the list out again from the log. A record whose messages are all gone is removed; the summary that the model sees stays.',
    },
    'zh-CN': {
      title: '摘要列出的消息不对',
      what: '上下文压缩所记录的消息清单，与模型当时实际看到的消息不符。',
      repair: '根据日志重新计算清单。所指消息已全部不存在的记录会被移除；模型看到的摘要仍然保留。',
    },
  },
  'compaction-bracket-invalid': {
    severity: 'error',
    dshSays: [
      'has no matching compaction/start',
      'crosses an open compaction',
      'overlaps an open compaction',
      'compaction/summary repeats',
      'successful compaction/end requires one summary',
      'compaction/end changes its owner turn',
      'compaction/start does not match the open turn',
    ],
    en: {
      title: 'A compaction’s records do not pair up',
      what: 'The start, summary and end of a compaction are incomplete, out of order or carry different ids.',
      repair:
        'Completes and aligns them, closing an abandoned compaction as failed. The summary that the model sees stays.',
    },
    'zh-CN': {
      title: '上下文压缩的记录不成对',
      what: '一次压缩的开始、摘要和结束记录不完整、顺序错乱或标识不一致。',
      repair: '补全并对齐这些记录，中途放弃的压缩会按失败结束。模型看到的摘要仍然保留。',
    },
  },
  'title-citations-invalid': {
    severity: 'error',
    dshSays: [
      'messageSeqs must be empty exactly for a user title',
      'must cite distinct earlier human user/message events',
      'messageSeqs must cite earlier human',
      'messages do not represent messageSeqs',
      'title messageSeqs',
    ],
    en: {
      title: 'The title cites the wrong messages',
      what: 'A generated title must cite messages that a person typed, and a typed title must cite none. Renaming scripts get this wrong.',
      repair:
        'Corrects the citations and keeps the title. A record of a title request that cannot be right is removed.',
    },
    'zh-CN': {
      title: '标题引用的消息不对',
      what: '自动生成的标题必须引用用户输入的消息，手动填写的标题则不能有引用。改名脚本常在这里出错。',
      repair: '修正引用并保留标题。无法修正的标题请求记录会被移除。',
    },
  },
  'tool-declaration-mismatch': {
    severity: 'error',
    dshSays: [
      'must name exactly one tool in headerSeq',
      'requires a complete tool definition in headerSeq',
      'headerSeq must reference an earlier request/header',
    ],
    en: {
      title: 'An added tool is not declared',
      what: 'A notice that a tool was added points at a request that does not declare it. A search and replace over the log does this.',
      repair:
        'Points the notice at a request that declares the tool, or else takes the tool out of the notice. Declarations are not touched.',
    },
    'zh-CN': {
      title: '新增的工具没有对应的声明',
      what: '“新增工具”的通知所指向的请求里并没有声明这个工具。对日志做全文替换会造成这种情况。',
      repair: '让通知指向确实声明了该工具的请求；找不到时就从通知中去掉该工具。工具声明本身不会改动。',
    },
  },
  'chunk-provenance-invalid': {
    severity: 'error',
    dshSays: [
      'chunk references are not one complete ordered attempt',
      'chunk provenance is not one complete ordered attempt',
      'does not cite its complete v1 chunk attempt',
      'belongs to another step',
    ],
    en: {
      title: 'An answer cites the wrong stream fragments',
      what: 'In old logs each answer lists the fragments it was streamed in. This list is incomplete or takes in other rows, so the session cannot be upgraded.',
      repair: 'Cites the fragments that are really there. The answer does not change.',
    },
    'zh-CN': {
      title: '回答引用的流式片段不对',
      what: '旧格式的日志中，每条回答都会列出组成它的流式片段。这份清单不完整或混入了其他记录，导致会话无法升级。',
      repair: '改为引用实际存在的片段。回答内容不变。',
    },
  },
  'chunk-stream-mismatch': {
    severity: 'error',
    dshSays: ['disagrees with its embedded stream', 'has an invalid embedded stream'],
    en: {
      title: 'An answer differs from its stream fragments',
      what: 'An answer in an old log was changed without the fragments it was streamed in. DSH shows the session but cannot resume it.',
      repair: 'Keeps both, and stops the answer from citing the fragments, so that DSH no longer compares them.',
    },
    'zh-CN': {
      title: '回答与它的流式片段不一致',
      what: '旧格式日志中的回答被改动过，而对应的流式片段没有同步。DSH 能显示会话，但无法继续对话。',
      repair: '两者都保留，只解除回答对片段的引用，DSH 就不再比对它们。',
    },
  },
  'message-content-lost': {
    severity: 'error',
    dshSays: ['assistant content requires an array', 'assistant content block requires an object'],
    en: {
      title: 'An answer lost its content',
      what: 'The content of an assistant message is missing, but the stream it arrived in is still in the log.',
      repair: 'Rebuilds the answer from its stream.',
    },
    'zh-CN': {
      title: '回答的内容丢失',
      what: '助手消息的内容不见了，但它的流式记录仍在日志里。',
      repair: '根据流式记录重建这条回答。',
    },
  },
} satisfies CatalogueFamily
