import type { CatalogueFamily } from './entry.ts'

export const lifecycle = {
  'tool-call-unanswered': {
    severity: 'error',
    dshSays: ['leaves unresolved tool call', 'must be followed by tool messages', 'history ends with unresolved tools'],
    en: {
      title: 'A tool call never got its result',
      what: 'The model called a tool, and the step was closed with no result for it. Older DSH builds open the session and then fail every request; newer ones refuse to open it.',
      repair:
        'Adds the same “interrupted” result that DSH writes after a crash, or moves the real result back if it was stored too late. Every later turn is kept.',
      detail: 'Tool: {tool}',
    },
    'zh-CN': {
      title: '有工具调用没有收到结果',
      what: '模型调用了工具，但这一步在没有结果的情况下就结束了。旧版 DSH 能打开会话，但之后每次请求都会失败；新版则直接拒绝打开。',
      repair:
        '补上一条“已中断”的结果（与 DSH 崩溃后自己写入的相同）；如果真正的结果只是写晚了，就把它移回原位。之后的所有轮次都会保留。',
      detail: '工具：{tool}',
    },
  },
  'tool-call-id-empty': {
    severity: 'error',
    dshSays: [
      'tool call id requires a nonempty string',
      'id cannot be empty',
      'name must be a non-empty string',
      'unknown tool ""',
    ],
    en: {
      title: 'A tool call has no id or name',
      what: 'A gateway blanked the id or name of a tool call while it was streaming, so DSH cannot match the call with its result.',
      repair:
        'Takes the id and name from the stream or the call record, makes up an id only if none survives, and writes them in every place they belong.',
    },
    'zh-CN': {
      title: '工具调用缺少编号或名称',
      what: '网关在流式传输时清空了工具调用的编号或名称，DSH 因此无法把调用和结果对应起来。',
      repair: '从流式记录或调用记录中找回编号和名称（都找不到时才新建编号），并写回所有相关位置。',
    },
  },
  'tool-call-id-duplicate': {
    severity: 'error',
    dshSays: ['repeats advertised tool call'],
    en: {
      title: 'Two tool calls share one id',
      what: 'The provider gave parallel calls the same id, and DSH refuses the session.',
      repair: 'Gives the later calls an id of their own, in the message, its stream, the call and the result.',
    },
    'zh-CN': {
      title: '多个工具调用使用了同一个编号',
      what: '服务商给并行的工具调用分配了相同的编号，DSH 因此拒绝打开会话。',
      repair: '为后面的调用换上各自的编号，消息、流式记录、调用和结果会同步修改。',
    },
  },
  'tool-call-unadvertised': {
    severity: 'error',
    dshSays: [
      'does not match one advertised tool call',
      'has no advertised tool lifecycle',
      'is not the exact TOOL_NOT_STARTED repair',
      'not-started error requires an object',
    ],
    en: {
      title: 'A tool call does not match what the model asked for',
      what: 'A call or result disagrees with the assistant message that announced it, or that message or the call record is missing.',
      repair:
        'Aligns the copies with what the model said. A missing message is rebuilt from its stream, or else replaced by a marked placeholder. Tool output is kept.',
    },
    'zh-CN': {
      title: '工具调用与模型的请求不一致',
      what: '调用或结果与发起它的助手消息对不上，或者那条消息、调用记录已经丢失。',
      repair:
        '以模型的原话为准对齐各处记录。丢失的消息优先从流式记录重建，否则补一条带标记的占位消息。工具输出会保留。',
    },
  },
  'turn-unclosed': {
    severity: 'error',
    dshSays: ['does not close the prior turn', 'turn/start does not open the expected turn'],
    en: {
      title: 'A turn was never closed',
      what: 'A new turn starts while the one before is still open, usually because an old build resumed after an interruption.',
      repair: 'Closes the earlier turn as “interrupted”. No message changes.',
    },
    'zh-CN': {
      title: '有一轮对话没有结束',
      what: '上一轮还没结束，新的一轮就开始了。通常是旧版 DSH 在中断后直接继续造成的。',
      repair: '把上一轮标记为“已中断”并结束它。消息内容不变。',
    },
  },
  'turn-step-misnumbered': {
    severity: 'error',
    dshSays: [
      'turn/start does not open the expected turn',
      'step/start does not match the open turn and next step',
      'turn/end does not match the open turn',
      'does not match an open turn and step',
      'has invalid settlement fields',
      'turn must be positive',
      'step must be positive',
    ],
    en: {
      title: 'Turns or steps are numbered wrongly',
      what: 'Turn and step numbers must count up from 1. A rewind plugin, a second writer or a hand edit made them jump or repeat.',
      repair: 'Numbers them again in order. No message changes.',
    },
    'zh-CN': {
      title: '轮次或步骤的编号不对',
      what: '轮次和步骤必须从 1 开始连续编号。回退插件、另一个写入进程或手工修改导致编号跳跃或重复。',
      repair: '按顺序重新编号。消息内容不变。',
    },
  },
  'row-outside-step': {
    severity: 'error',
    dshSays: [
      'does not match an open turn and step',
      'crosses an open step',
      'step/start does not match the open turn and next step',
      'has no matching step/start event',
      'request/header is outside an open turn',
      'request/context is outside an open turn',
    ],
    en: {
      title: 'An event lies outside its turn or step',
      what: 'Work went on after its turn or step was closed, or the row that opens or closes one is missing or out of place.',
      repair:
        'Moves the opening and closing rows so that they enclose the work, and adds any that are missing. No message changes.',
    },
    'zh-CN': {
      title: '有事件落在所属的轮次或步骤之外',
      what: '轮次或步骤结束后仍有内容写入，或者表示开始、结束的记录丢失或错位。',
      repair: '调整开始和结束记录的位置，使其包含这些内容，缺少的会补上。消息内容不变。',
    },
  },
  'prune-outside-turn': {
    severity: 'error',
    dshSays: ['tool/result is outside an open turn', 'tool/result replacement is outside an open turn'],
    en: {
      title: 'A tool result was pruned between turns',
      what: 'The pruner shortened a tool result while the session was idle. DSH allows that only inside a turn.',
      repair:
        'Moves the end of the previous turn to after the pruning. Both the full and the shortened result are kept.',
    },
    'zh-CN': {
      title: '工具结果在两轮之间被裁剪',
      what: '裁剪器在会话空闲时缩短了工具结果，而 DSH 只允许在轮次内这样做。',
      repair: '把上一轮的结束记录移到裁剪之后。完整结果和裁剪后的结果都会保留。',
    },
  },
  'ptc-outside-turn': {
    severity: 'error',
    dshSays: ['tool/ptc-dispatch-start is outside an open turn', 'tool/ptc-dispatch is outside an open turn'],
    en: {
      title: 'A code run outlived its turn',
      what: 'A sub-call of run_code was recorded after its turn had ended.',
      repair: 'Moves the end of that turn to after the sub-call. Its record is kept.',
    },
    'zh-CN': {
      title: '代码运行超出了所属的轮次',
      what: 'run_code 的子调用在所属轮次结束之后才被记录。',
      repair: '把该轮的结束记录移到子调用之后。子调用的记录会保留。',
    },
  },
  'ptc-subcall-duplicate': {
    severity: 'error',
    dshSays: ['PTC dispatch repeats subCallId'],
    en: {
      title: 'Two sub-calls of a code run share one id',
      what: 'The provider reused a call id, so the sub-call counter produced the same id twice.',
      repair: 'Keeps the first id and renames the later sub-call together with its result.',
    },
    'zh-CN': {
      title: '代码运行的两个子调用编号相同',
      what: '服务商重复使用了调用编号，导致子调用的编号也出现重复。',
      repair: '保留第一个编号，为后面的子调用及其结果改用新编号。',
    },
  },
  'ptc-pairing-invalid': {
    severity: 'error',
    dshSays: [
      'PTC dispatch has no unique start',
      'PTC dispatch does not match its start',
      'PTC parentCallId does not belong to rootCallId',
      'PTC dispatch changes its rootCallId',
      'PTC subCallId requires',
      'PTC rootCallId requires',
      'PTC parentCallId requires',
    ],
    en: {
      title: 'A sub-call’s start and result do not match',
      what: 'The two records of a run_code sub-call disagree, or its start is missing.',
      repair:
        'Aligns the result with its start, rebuilds a missing start from the result, and removes a second result.',
    },
    'zh-CN': {
      title: '子调用的开始与结果对不上',
      what: 'run_code 子调用的两条记录不一致，或者开始记录丢失。',
      repair: '让结果与开始记录一致；开始记录丢失时根据结果重建；重复的结果会被移除。',
    },
  },
  'retry-chain-broken': {
    severity: 'error',
    dshSays: [
      'llm/retry skips its policy attempt sequence',
      'llm/retry must keep one retryId per policy chain',
      'llm/retry provider does not match',
      'llm/retry does not match the current turn and step',
      'pairs no prior scheduled attempt',
      'changes scheduled coordinates',
      'repeats one scheduled attempt',
    ],
    en: {
      title: 'The records of a retried request do not add up',
      what: 'The retry counter started again within a step, or a retry record lost its partner.',
      repair:
        'Numbers each chain of retries from 1 under one id, and removes a record that belongs to none. No message changes.',
    },
    'zh-CN': {
      title: '请求重试的记录前后不一致',
      what: '重试计数在同一步骤内重新开始，或者某条重试记录找不到对应的记录。',
      repair: '把每组重试从 1 重新编号并统一标识，移除无所归属的记录。消息内容不变。',
    },
  },
  'command-pairing-invalid': {
    severity: 'error',
    dshSays: [
      'command/run repeats commandId',
      'command/done has no prior command/run',
      'commandId requires a nonempty string',
    ],
    en: {
      title: 'A slash command’s records do not match',
      what: 'A command ran twice under one id, or finished without having run.',
      repair: 'Gives each run its own id and matches the finish to it; a finish that belongs to none is removed.',
    },
    'zh-CN': {
      title: '斜杠命令的记录对不上',
      what: '同一个命令编号运行了两次，或者命令只有完成记录而没有运行记录。',
      repair: '为每次运行分配独立编号并与完成记录对应；无法对应的完成记录会被移除。',
    },
  },
  'seed-marker-invalid': {
    severity: 'error',
    dshSays: [
      'lacks an inherited end-seed marker',
      'contains an inherited end-seed marker',
      'inheritedEventCount exceeds its event count',
      'splits one Assistant attempt',
      'inherited end-seed marker',
    ],
    en: {
      title: 'The header and the log disagree about a fork',
      what: 'A forked session records where its inherited history ends. Here that point is missing, impossible, or in a session that is no fork.',
      repair: 'Makes the header and the marker agree. No message changes.',
    },
    'zh-CN': {
      title: '文件头与日志对分叉点的记录不一致',
      what: '分叉出的会话会记录继承的历史到哪里为止。这里的分叉点丢失、位置不可能，或者出现在并非分叉的会话中。',
      repair: '让文件头与分叉标记保持一致。消息内容不变。',
    },
  },
  'delivery-marker-invalid': {
    severity: 'error',
    dshSays: [
      'delivery marker names the wrong Session',
      'delivery throughSeq must',
      'delivery requires a nonempty Session id',
      'delivery marker claims target format',
      'delivery sessionFormatVersion must',
    ],
    en: {
      title: 'An upload marker is wrong',
      what: 'A marker of how far the log was uploaded names another session or an impossible position. Changing a session’s id by hand does this.',
      repair: 'Removes the marker. If log upload is on, DSH may send those events again.',
    },
    'zh-CN': {
      title: '上传进度标记有误',
      what: '记录日志上传进度的标记指向了别的会话或不可能的位置。手工修改会话 ID 会造成这种情况。',
      repair: '移除该标记。如果开启了日志上传，DSH 可能会重新发送这些事件。',
    },
  },
  'catalog-entry-invalid': {
    severity: 'error',
    dshSays: [
      'requires a supported versioned catalog fact',
      'duplicate catalog child',
      'conflicts with its parent catalog',
      'catalog child creation time must',
    ],
    en: {
      title: 'The list of subagents is wrong',
      what: 'An entry for a child session is malformed, repeated, or disagrees with the child’s own log.',
      repair:
        'Corrects the entry, from the child’s log where it can, and removes a repeat. The child sessions are not touched.',
    },
    'zh-CN': {
      title: '子代理列表有误',
      what: '某个子会话的登记项格式错误、重复，或与子会话自己的日志不一致。',
      repair: '修正登记项（尽量以子会话的日志为准）并移除重复项。子会话本身不会改动。',
    },
  },
  'event-repeated': {
    severity: 'error',
    dshSays: ['repeats advertised tool call', 'compaction/start overlaps an open compaction'],
    en: {
      title: 'An event was recorded twice',
      what: 'The same event appears a second time under a new number, where DSH allows only one.',
      repair: 'Removes the second copy. The first stays as it is.',
    },
    'zh-CN': {
      title: '同一事件被记录了两次',
      what: '同一个事件以新的序号再次出现，而 DSH 在此处只允许出现一次。',
      repair: '移除第二份，第一份保持不变。',
    },
  },
  'unforeseen-fault': {
    severity: 'error',
    dshSays: [],
    en: {
      title: 'A fault that no rule can mend',
      what: 'DSH refuses a row, and none of the known repairs makes it acceptable.',
      repair:
        'Sets aside the smallest part that is enough: the row, else its step, else its turn. That part stays in the backup and can be exported, and all that follows is kept.',
    },
    'zh-CN': {
      title: '现有规则无法修正的问题',
      what: 'DSH 拒绝某条记录，而已知的修复方法都不能让它通过。',
      repair:
        '只移出必要的最小范围：先是这条记录，不够再扩大到所在步骤，最后才是所在轮次。移出的内容保存在备份中并可导出，之后的对话全部保留。',
    },
  },
} satisfies CatalogueFamily
