import type { CatalogueFamily } from './entry.ts'

export const row = {
  'row-envelope-invalid': {
    severity: 'error',
    dshSays: [
      'time must be a safe integer',
      'lacks required field time',
      'ignorable must be true',
      'has unexpected field',
      'invalid event envelope',
    ],
    en: {
      title: "A record's time or markers are damaged",
      what: 'Every record carries a time and a few fixed markers. One record has lost its time or has something extra, and DSH stops reading there.',
      repair:
        'Takes the time from the record before it and removes what does not belong. The conversation is unchanged.',
      detail: 'Field: {field}',
    },
    'zh-CN': {
      title: '记录的时间或标记损坏',
      what: '每条记录都带有时间和几个固定标记。有一条记录丢了时间或多出了别的内容，DSH 读到这里就停了。',
      repair: '沿用上一条记录的时间，并去掉多余的内容。对话不变。',
      detail: '字段：{field}',
    },
  },
  'event-type-garbled': {
    severity: 'error',
    dshSays: ['type must be a string', 'lacks required field type'],
    en: {
      title: 'A record has lost its type',
      what: 'A record no longer says what kind of record it is, so DSH cannot read it.',
      repair:
        'Works the type out from what the record holds. A record that holds nothing recognisable is taken out and kept in the backup.',
      detail: 'Recognised as {type}',
    },
    'zh-CN': {
      title: '记录丢失了类型',
      what: '有一条记录没有写明自己是哪种记录，DSH 因此无法读取。',
      repair: '根据记录的内容推断出类型。完全无法辨认的记录会被移出，保留在备份里。',
      detail: '已识别为 {type}',
    },
  },
  'row-data-missing': {
    severity: 'error',
    dshSays: [
      'lacks required field data',
      'data must be an object',
      'data must be a JSON object',
      'requires an object',
    ],
    en: {
      title: 'A record has lost its contents',
      what: 'A record is still there, but what it held is gone or unreadable.',
      repair:
        'Rebuilds it from the records around it. If it is only bookkeeping that cannot be rebuilt, it is taken out.',
      detail: 'Record type: {type}',
    },
    'zh-CN': {
      title: '记录的内容丢失',
      what: '这条记录还在，但里面的内容已经丢失或无法读取。',
      repair: '根据前后的记录重建。如果只是无法重建的辅助记录，就把它移出。',
      detail: '记录类型：{type}',
    },
  },
  'row-field-invalid': {
    severity: 'error',
    dshSays: [
      'must be a non-empty string',
      'must be a non-negative safe integer',
      'must be one of',
      'must be a boolean',
      'must be positive',
      'must be a finite number',
      'must be a JSON object',
      'must be an object',
      'must be a string',
      'must be an array',
      'must be a safe integer',
    ],
    en: {
      title: 'A field holds a value that DSH does not accept',
      what: 'One field of a record has the wrong kind of value. That is enough for DSH to refuse the whole session.',
      repair:
        'Converts the value, drops it, or puts a neutral one in its place. A bookkeeping record that cannot be mended is taken out.',
      detail: 'Field: {field}',
    },
    'zh-CN': {
      title: '某个字段的值不被 DSH 接受',
      what: '记录中有一个字段的值类型不对，仅此一处就会让 DSH 拒绝整个会话。',
      repair: '转换或去掉这个值，或换成中性的值。无法修复的辅助记录会被移出。',
      detail: '字段：{field}',
    },
  },
  'source-list-invalid': {
    severity: 'error',
    dshSays: [
      'sourceEventSeqs must be an array',
      'sourceEventSeqs member must be',
      'range must be a [start, end] pair',
      'exceeds its event seq',
      'ranges must be strictly increasing',
      'ranges must contain unique earlier seqs',
      'sourceEventSeqs must not be empty',
      'sourceEventSeqs must be non-empty',
      'cannot carry sourceEventSeqs',
      'retains obsolete chunk',
    ],
    en: {
      title: "A record's list of sources is damaged",
      what: 'A message lists the earlier records that it came from. This list is malformed, names records that come later, or is on a record that may not have one.',
      repair: 'Keeps the entries that make sense and removes the rest. The conversation is unchanged.',
    },
    'zh-CN': {
      title: '记录的来源列表损坏',
      what: '消息会列出它来自哪些更早的记录。这份列表格式不对、指向了后面的记录，或者出现在不该有列表的记录上。',
      repair: '保留有效的条目，去掉其余的。对话不变。',
    },
  },
  'surface-op-invalid': {
    severity: 'error',
    dshSays: [
      'surfaceOp requires an object',
      'requires a surfaceOp',
      'requires surfaceOp',
      'requires exact replace fields',
      'surfaceOp must be an object',
      'surfaceOp must replace',
      'carries an invalid replace surfaceOp',
      'cannot carry surfaceOp',
      'replacement endpoints must reference earlier events',
    ],
    en: {
      title: 'A message does not say where it belongs',
      what: 'Each message says whether it is added to the conversation or replaces earlier ones. Importers and plugins sometimes leave this out or write it for another DSH version.',
      repair:
        'Restores the marker from the messages that the record names. Otherwise the message is added in its own place.',
    },
    'zh-CN': {
      title: '消息没有写明自己的位置',
      what: '每条消息都要写明是追加到对话末尾，还是替换之前的消息。导入工具和插件有时会漏写，或者按别的 DSH 版本的格式来写。',
      repair: '根据记录引用的消息恢复这个标记；无从判断时，把消息追加在它所在的位置。',
    },
  },
  'stream-chunk-invalid': {
    severity: 'error',
    dshSays: [
      'payload must be a non-empty string array',
      'dt length must match its payload',
      'dt member must be a safe integer',
      'unreachable variant in AssistantStreamAccumulator',
      'Assistant stream',
      'has an invalid embedded stream',
      'blockType must be a string',
      'tool-call-delta',
    ],
    en: {
      title: 'A piece of a streamed answer is damaged',
      what: 'DSH keeps each answer twice: whole, and in the small pieces in which it arrived. One of those pieces is malformed.',
      repair: 'Mends the piece or leaves it out. The whole answer is untouched.',
      detail: 'Field: {field}',
    },
    'zh-CN': {
      title: '流式回答的片段损坏',
      what: 'DSH 会把每个回答存两份：完整的一份，以及逐段到达时的片段。其中一个片段格式不对。',
      repair: '修复或去掉这个片段。完整的回答不受影响。',
      detail: '字段：{field}',
    },
  },
  'stream-disagrees': {
    severity: 'error',
    dshSays: ['disagrees with its embedded stream'],
    en: {
      title: 'An answer differs from its streamed copy',
      what: 'The session can be viewed, but not continued: DSH compares each answer with the pieces in which it arrived, and these two differ.',
      repair:
        'Keeps the answer as the model saw it and drops the streamed copy, which stays in the backup. Wrong token counts are taken from the stream instead.',
    },
    'zh-CN': {
      title: '回答与它的流式副本不一致',
      what: '会话可以查看，但无法继续：DSH 会核对每个回答和它逐段到达时的片段，而这两份不一样。',
      repair: '保留模型看到的那份回答，去掉流式副本（备份里仍有）。如果只是用量数字不对，则以流里的为准。',
    },
  },
  'message-id-missing': {
    severity: 'error',
    dshSays: [
      'lacks an identified message',
      'lacks required member "id"',
      'requires a first-class message with a string id',
      'system message id requires a string',
    ],
    en: {
      title: 'A message has no id',
      what: 'Usually a plugin added a message without giving it an id. DSH refuses the whole session.',
      repair: 'Gives the message the id of its other copy, or a new one. Its text is unchanged.',
    },
    'zh-CN': {
      title: '消息缺少 ID',
      what: '通常是某个插件添加消息时没有给它 ID，DSH 因此拒绝整个会话。',
      repair: '沿用这条消息另一份副本的 ID，或生成一个新的。消息文字不变。',
    },
  },
  'message-shape-invalid': {
    severity: 'error',
    dshSays: [
      'message must have role',
      'requires a message',
      'requires message array',
      'requires message objects',
      'system role',
      'developer role must occur together',
    ],
    en: {
      title: 'A message is not stored the way DSH expects',
      what: 'A message has the wrong role, or lies in the wrong place inside its record.',
      repair: 'Puts it in its proper place with its proper role. Its text is unchanged.',
      detail: 'Field: {field}',
    },
    'zh-CN': {
      title: '消息的存放方式不符合 DSH 的要求',
      what: '消息的角色不对，或者在记录里放错了位置。',
      repair: '把它放回正确的位置并改正角色。消息文字不变。',
      detail: '字段：{field}',
    },
  },
  'message-content-invalid': {
    severity: 'error',
    dshSays: [
      'message has invalid content',
      'content must be an array',
      'unclassified message content kind',
      'invalid message content kind',
      'requires content blocks with string type tags',
      'must not contain a released tool-result wrapper',
      'system content',
      'requires content array',
      'requires developer role',
      'requires a nonempty toolName',
    ],
    en: {
      title: 'A message has content that DSH cannot read',
      what: 'The content of a message is missing, or has a part of a kind that this format does not allow.',
      repair:
        'Restores it from another copy if there is one. Otherwise everything readable is kept as text, and a marked note stands in for what is gone.',
      detail: 'Field: {field}',
    },
    'zh-CN': {
      title: '消息里有 DSH 无法读取的内容',
      what: '消息的内容丢失了，或者含有这种格式不允许的部分。',
      repair: '有其他副本就从副本恢复；否则把所有可读的内容保留为文字，已丢失的部分用一条带标记的说明代替。',
      detail: '字段：{field}',
    },
  },
  'tool-result-shape': {
    severity: 'error',
    dshSays: [
      'must contain one tool-result block',
      'must contain exactly one tool-result block',
      'carries error metadata for a non-error tool result',
      'tool-result content must be an array',
      'requires exactly one tool-result wrapper',
      'requires a tool-role message',
      'requires a tool source',
      'requires toolCallId matching its tool source',
      'must be tool source',
      'requires array content',
      'isError must be boolean',
      'contains a nested tool-result',
      'TOOL_NOT_STARTED repair requires its canonical',
      'invalid V4 not-started fork result',
    ],
    en: {
      title: "A tool's result has the wrong shape",
      what: 'A plugin tool returned bare text, or a result is marked as a failure and as a success at once.',
      repair:
        'Wraps the output the way DSH expects, and marks a result that carries an error as failed. The output itself is kept.',
      detail: 'Field: {field}',
    },
    'zh-CN': {
      title: '工具结果的格式不对',
      what: '插件工具直接返回了一段文字，或者一条结果同时被标成了失败和成功。',
      repair: '按 DSH 要求的格式包装输出，并把带有错误信息的结果标为失败。输出内容原样保留。',
      detail: '字段：{field}',
    },
  },
  'settlement-fields-invalid': {
    severity: 'error',
    dshSays: ['has invalid settlement fields', 'stream is not iterable', 'lacks required field stream'],
    en: {
      title: 'An answer lacks its bookkeeping',
      what: 'An importer or a size reducer wrote an answer without its stream, or with unusable token counts.',
      repair: 'Adds an empty stream, which DSH accepts, and mends the counts. The answer is unchanged.',
      detail: 'Field: {field}',
    },
    'zh-CN': {
      title: '回答缺少附带的记录信息',
      what: '导入工具或瘦身工具写入回答时没有带上流式记录，或者用量数字无效。',
      repair: '补上 DSH 可以接受的空流式记录，并修正用量数字。回答不变。',
      detail: '字段：{field}',
    },
  },
  'source-kind-invalid': {
    severity: 'error',
    dshSays: [
      'requires a producer-owned source kind',
      'must have model source',
      'must be model source',
      'must have system-prompt source',
      'system message requires plugin source',
      'requires a nonempty kind',
      'plugin requires a string',
      'message has invalid source',
    ],
    en: {
      title: 'A message does not say who wrote it',
      what: 'The sender of a message is missing, or is written the way an older DSH did it. A plugin that was not updated is the usual cause.',
      repair:
        "Rewrites the sender as DSH's own upgrade would, or works it out from the messages around it. Update the plugin, or it will happen again.",
      detail: 'Field: {field}',
    },
    'zh-CN': {
      title: '消息没有写明来源',
      what: '消息的来源缺失，或者用的是旧版 DSH 的写法。常见原因是插件没有更新。',
      repair: '按 DSH 自己升级时的做法改写来源，或根据前后的消息推断。请更新该插件，否则还会再次发生。',
      detail: '字段：{field}',
    },
  },
  'request-header-invalid': {
    severity: 'error',
    dshSays: [
      'lacks provider/model',
      'has an invalid reasoningEffort',
      'has invalid adapterDefaults',
      'has an invalid reason',
      'has an invalid startsSeries marker',
      'requires data and header objects',
      'request config requires an object',
      'rejects retired header.system',
      'empty optional header fields must be omitted',
      'must omit empty',
      'reason "fallback"',
      'deferLoading',
      'malformed request/header messagePrefix',
    ],
    en: {
      title: 'The settings of a request are damaged',
      what: 'DSH records the model and settings of each request. One such record is incomplete or has a setting that this format does not allow.',
      repair: 'Fills in the model from the answers around it and removes the setting. The conversation is unchanged.',
      detail: 'Field: {field}',
    },
    'zh-CN': {
      title: '请求的设置记录损坏',
      what: 'DSH 会记下每次请求使用的模型和设置。其中一条记录不完整，或者含有这种格式不允许的设置。',
      repair: '根据前后的回答补上模型，并去掉不允许的设置。对话不变。',
      detail: '字段：{field}',
    },
  },
  'turn-end-reason-invalid': {
    severity: 'error',
    dshSays: [
      "reading 'kind'",
      'lacks required member "reason"',
      'abort cause has unexpected member',
      'malformed pre-react-loop turn/end',
    ],
    en: {
      title: 'A turn ended for a reason that DSH cannot read',
      what: 'A plugin stopped a turn and stored no reason, or a malformed one. DSH shows a blank conversation or refuses to upgrade it.',
      repair: 'Keeps what is usable of the reason. If nothing is, the turn is marked as interrupted.',
    },
    'zh-CN': {
      title: '某一轮的结束原因无法读取',
      what: '插件中止了一轮对话，却没有记下原因，或者记下的格式不对。DSH 会显示空白对话，或拒绝升级这个会话。',
      repair: '保留原因中可用的部分；完全不可用时，把这一轮标为“已中断”。',
    },
  },
  'unknown-event-type': {
    severity: 'error',
    dshSays: [
      'unknown to this harness and not marked ignorable',
      'refuses unknown historical events even when ignorable',
      'contains unknown event type',
      'cannot safely transform unclassified event',
      'contains unsupported legacy',
      'rejects retired event type',
    ],
    en: {
      title: 'The log has a kind of record that DSH does not know',
      what: 'A plugin stored records of its own, or a newer DSH wrote this session. If it was a newer DSH, update DSH instead of repairing.',
      repair:
        'Marks these records as safe to skip. Formats before v3 have no such mark, so there they are taken out and kept in the backup. The plugin may lose what it stored in them.',
      detail: 'Record type: {type}',
    },
    'zh-CN': {
      title: '日志里有 DSH 不认识的记录类型',
      what: '插件存入了自己的记录，或者这个会话是更新版本的 DSH 写的。如果是后者，请升级 DSH，不必修复。',
      repair:
        '把这些记录标为可以跳过。v3 之前的格式不支持这种标记，因此会把它们移出并保留在备份里。插件存在其中的数据可能会丢失。',
      detail: '记录类型：{type}',
    },
  },
  'inbox-splice-invalid': {
    severity: 'error',
    dshSays: ['invalid persisted inbox splice'],
    en: {
      title: 'The queue of waiting input does not add up',
      what: 'DSH keeps a queue of messages that wait for their turn. A record takes out a message that is not in it, or puts in something that is no message, and the session fails to resume.',
      repair:
        'Makes the record fit the queue, or removes it if it does nothing. A message that survives only in the queue is put back into the conversation.',
    },
    'zh-CN': {
      title: '待处理输入的队列对不上',
      what: 'DSH 用一个队列保存等待处理的消息。有记录要取出队列里不存在的消息，或放入了不是消息的内容，导致会话无法继续。',
      repair: '调整这条记录使它与队列相符；如果它不起任何作用就移除。只在队列里留存的消息会被放回对话。',
    },
  },
  'shadow-price-mismatch': {
    severity: 'error',
    dshSays: ['has no adjacent shadow price'],
    en: {
      title: 'A summary and its replacement cover different messages',
      what: 'DSH cannot work out the size of the conversation, because a summary names other messages than the ones that it replaced.',
      repair: 'Makes the summary name the messages that were replaced. The conversation is unchanged.',
    },
    'zh-CN': {
      title: '摘要与它实际替换的消息不一致',
      what: '摘要里记录的消息范围和实际被替换的不一样，DSH 因此算不出对话的大小。',
      repair: '把摘要的范围改成实际被替换的消息。对话不变。',
    },
  },
} satisfies CatalogueFamily
