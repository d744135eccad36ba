import type { CatalogueFamily } from './entry.ts'

export const request = {
  'lone-surrogate': {
    severity: 'error',
    dshSays: ['DeepSeek Messages request failed (400)'],
    en: {
      title: 'Half of a character makes every request fail',
      what: "Some text, often a tool's output, was cut in the middle of an emoji or a rare character. The session opens, but the provider rejects every new message.",
      repair: 'Replaces the half character with the standard replacement mark (�). Nothing else changes.',
      detail: 'Field: {field}',
    },
    'zh-CN': {
      title: '半个字符导致每次请求都失败',
      what: '有一段文字（多为工具输出）在表情符号或生僻字的中间被截断了。会话能打开，但每条新消息都会被服务商拒绝。',
      repair: '把这半个字符换成标准的替换符号（�），其余内容不变。',
      detail: '字段：{field}',
    },
  },
  'wire-pair-split': {
    severity: 'error',
    dshSays: [
      "ids were found without 'tool_result' blocks",
      'tool calls need immediate results',
      'tool result has no matching call',
      'has no matching tool-call (corrupt surface)',
    ],
    en: {
      title: 'A tool call and its result were separated',
      what: "A plugin that folds or rewinds the history hid a tool's result but not its call, or the other way round; or other text stands between the two. The session opens, but every request fails.",
      repair:
        'Narrows what was folded, or moves the text out from between them, so that the model sees the call and its result together. Turn that plugin off first, or it can happen again.',
    },
    'zh-CN': {
      title: '工具调用和它的结果被拆开了',
      what: '折叠或回退历史的插件隐藏了工具结果却留下了调用，或者正好相反；也可能是两者之间夹了别的文字。会话能打开，但每次请求都会失败。',
      repair: '缩小折叠的范围，或把夹在中间的文字移开，让模型同时看到调用和结果。请先停用该插件，否则可能再次发生。',
    },
  },
  'client-identity-clash': {
    severity: 'error',
    dshSays: ['received more than one start Match', 'received an update before its start Match'],
    en: {
      title: 'Two entries share one id',
      what: 'A provider reused the id of a tool call, or a plugin copied a message. The session loads, but the chat view stays blank or keeps loading.',
      repair: 'Gives the later entry an id of its own. The conversation is unchanged.',
      detail: 'Id: {id}',
    },
    'zh-CN': {
      title: '两条内容使用了同一个 ID',
      what: '服务商重复使用了工具调用的 ID，或者插件复制了一条消息。会话能加载，但聊天界面一直空白或停在加载中。',
      repair: '给后出现的那条换一个独立的 ID。对话不变。',
      detail: 'ID：{id}',
    },
  },
  'attachment-missing': {
    severity: 'error',
    dshSays: ['DeepSeek Messages transport failed', 'ATTACHMENT_NOT_FOUND', 'request image is missing'],
    en: {
      title: 'An image in the conversation has lost its file',
      what: "Every request sends the conversation's images again, and the file of one is gone. It looks like a network fault, but only in this session.",
      repair: 'Shows the model a short note in place of the image. If you still have the file, put it back instead.',
      detail: 'Attachment: {attachment}',
    },
    'zh-CN': {
      title: '对话中的图片文件丢失',
      what: '每次请求都会重新发送对话里的图片，而其中一张的文件已经不在了。看起来像网络故障，但只发生在这个会话里。',
      repair: '让模型看到一条简短说明来代替图片。如果文件还在别处，请直接把它放回去。',
      detail: '附件：{attachment}',
    },
  },
  'attachments-folder-missing': {
    severity: 'advice',
    dshSays: ['ATTACHMENT_NOT_FOUND'],
    en: {
      title: 'The conversation has images, but there is no attachments folder',
      what: 'The sessions were probably copied without the attachments folder beside them. Requests will fail until the images are back.',
      repair:
        'Copy the attachments folder from the original DSH home. If it is gone, this repair shows the model a short note in place of each image.',
      detail: 'Attachment: {attachment}',
    },
    'zh-CN': {
      title: '对话里有图片，但没有附件文件夹',
      what: '很可能是复制会话时没有带上旁边的 attachments 文件夹。图片找回之前，请求都会失败。',
      repair: '请从原来的 DSH 目录复制 attachments 文件夹。如果已经找不到，此修复会用简短说明代替每张图片。',
      detail: '附件：{attachment}',
    },
  },
  'empty-content-block': {
    severity: 'advice',
    dshSays: ['must have non-empty thinking field'],
    en: {
      title: 'A message has an empty part',
      what: 'The model or a tool produced nothing. Most providers accept that; a strict one rejects every request.',
      repair: 'If requests fail, removes the empty parts and notes “(no output)” for a tool that returned nothing.',
    },
    'zh-CN': {
      title: '消息里有空白的部分',
      what: '模型或工具没有产生任何内容。多数服务商可以接受，但严格的服务商会拒绝每一次请求。',
      repair: '如果请求失败，可以去掉空白部分，并给没有输出的工具补上“(no output)”。',
    },
  },
  'tool-arguments-invalid': {
    severity: 'advice',
    dshSays: ['Unterminated string'],
    en: {
      title: 'A tool call was cut off',
      what: "The model stopped in the middle of a tool's arguments. Some providers reject every request that repeats them.",
      repair: 'If requests fail, wraps the unfinished text in valid arguments. All of the text is kept.',
    },
    'zh-CN': {
      title: '工具调用被截断了',
      what: '模型在写工具参数的中途停止了。有些服务商会拒绝所有带着这段参数的请求。',
      repair: '如果请求失败，可以把未写完的文字包进合法的参数里，文字全部保留。',
    },
  },
  'content-unsupported-by-route': {
    severity: 'advice',
    dshSays: ['DeepSeek Messages cannot represent', 'does not support image input', 'must be passed back'],
    en: {
      title: 'The conversation has content that this model may not accept',
      what: 'After a change of model or gateway, earlier content such as an image or reasoning can make every request fail.',
      repair: "Switch back to the earlier model, or withdraw the message from the model's view.",
      detail: 'Content: {content}',
    },
    'zh-CN': {
      title: '对话里有当前模型可能不接受的内容',
      what: '更换模型或网关之后，之前的图片、思考内容等可能让每次请求都失败。',
      repair: '换回原来的模型，或者把这条消息从模型可见的内容中撤回。',
      detail: '内容：{content}',
    },
  },
  'content-risk-rejected': {
    severity: 'advice',
    dshSays: ['Content Exists Risk'],
    en: {
      title: "The provider's content filter rejects this conversation",
      what: 'Something in the history, often text fetched from the web, trips the filter on every request. The provider does not say what.',
      repair:
        "The listed messages came after the last request that succeeded. Withdraw the likeliest one from the model's view and try again; it stays in the log.",
    },
    'zh-CN': {
      title: '服务商的内容审核拒绝了这段对话',
      what: '历史中的某些内容（常见的是抓取的网页文字）每次都会触发审核，而服务商不会说明是哪一条。',
      repair: '这里列出的是最后一次成功请求之后的消息。把最可疑的一条从模型可见的内容中撤回再试；它仍保留在日志里。',
    },
  },
  'upload-backlog': {
    severity: 'advice',
    dshSays: ['HTTP 413', 'request failed (413)'],
    en: {
      title: 'A large part of the log is waiting to be uploaded',
      what: "DSH's session log upload attaches everything that it has not sent yet. After an upgrade that can be the whole log, and the request is refused as too large.",
      repair: 'Update DSH to 0.1.7 or later, which uploads in small batches. The log itself needs no repair.',
      detail: 'About {megabytes} MB not uploaded',
    },
    'zh-CN': {
      title: '有大量日志等待上传',
      what: 'DSH 的会话日志上传会附带所有尚未发送的内容。升级之后这可能是整份日志，请求会因为过大而被拒绝。',
      repair: '请把 DSH 升级到 0.1.7 或更高版本，它会分小批上传。日志本身不需要修复。',
      detail: '约 {megabytes} MB 尚未上传',
    },
  },
  'context-overflow': {
    severity: 'advice',
    dshSays: ['CONTEXT_WINDOW_EXCEEDED', 'maximum context length'],
    en: {
      title: 'The conversation is larger than the model can take',
      what: 'A huge tool result, or a switch to a smaller model, makes every request too long. Compaction fails the same way.',
      repair:
        'Switch to a model with a larger context, withdraw the largest message, or continue in a copy with only the last turns.',
      detail: 'About {tokens} tokens; the model takes {window}',
    },
    'zh-CN': {
      title: '对话超出了模型的上下文长度',
      what: '过大的工具结果，或者换成了上下文更小的模型，都会让每次请求超长，压缩也会因同样的原因失败。',
      repair: '换用上下文更大的模型、撤回最大的那条消息，或者在只保留最近几轮的副本里继续。',
      detail: '约 {tokens} 个 token，模型上限为 {window}',
    },
  },
} satisfies CatalogueFamily
