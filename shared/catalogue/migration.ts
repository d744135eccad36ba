import type { CatalogueFamily } from './entry.ts'

export const migration = {
  'descriptor-version': {
    severity: 'error',
    dshSays: ['uses unsupported descriptor version', 'version must be one of 3'],
    en: {
      title: 'A subagent session was written by an older DSH',
      what: 'Older builds describe a subagent in a version that the upgrade refuses. Nothing is damaged, but one such session can break search for all of them.',
      repair: 'Raises the version number to 3, whose fields include all of the old ones.',
      detail: 'Descriptor version {version}',
    },
    'zh-CN': {
      title: '子代理会话由旧版 DSH 写入',
      what: '旧版本描述子代理时用的版本号会被升级过程拒绝。数据没有损坏，但只要有一个这样的会话，所有会话的搜索都可能失败。',
      repair: '把版本号改为 3，它包含旧版的全部字段。',
      detail: '描述符版本 {version}',
    },
  },
  'descriptor-invalid': {
    severity: 'error',
    dshSays: ['persisted subagent descriptor', 'has an invalid subagent descriptor mode'],
    en: {
      title: "A subagent's description is damaged",
      what: 'The record that says how a subagent was started has a missing or wrong field, so DSH cannot resume it.',
      repair: 'Mends the field with the most cautious value. The conversation is unchanged.',
      detail: 'Field: {field}',
    },
    'zh-CN': {
      title: '子代理的描述记录损坏',
      what: '记录子代理启动方式的那条记录缺少字段或字段有误，DSH 因此无法继续它。',
      repair: '用最保守的值修正该字段。对话不变。',
      detail: '字段：{field}',
    },
  },
  'legacy-extra-member': {
    severity: 'error',
    dshSays: ['has unexpected member', 'data has unexpected field'],
    en: {
      title: 'An old record has a field that the upgrade does not expect',
      what: "An older DSH or a plugin stored an extra field. It was fine then, but DSH's upgrade accepts only a fixed list.",
      repair:
        "Removes the field and lists its value on the receipt. If it was a provider's signature, that provider may no longer accept the old reasoning.",
      detail: 'Field: {member}',
    },
    'zh-CN': {
      title: '旧记录里有升级过程不认识的字段',
      what: '旧版 DSH 或插件多存了一个字段。当时没有问题，但 DSH 升级时只接受固定的字段列表。',
      repair: '去掉这个字段，并把它的值列在修复回执上。如果它是模型服务商的签名，该服务商可能不再接受以前的思考内容。',
      detail: '字段：{member}',
    },
  },
  'legacy-member-missing': {
    severity: 'error',
    dshSays: ['lacks required member', 'lacks required field'],
    en: {
      title: 'An old record lacks a field that the upgrade needs',
      what: "An older DSH or a plugin left out a field that DSH's upgrade now requires.",
      repair: 'Fills it in from another copy of the message, or with a neutral value.',
      detail: 'Field: {field}',
    },
    'zh-CN': {
      title: '旧记录缺少升级所需的字段',
      what: '旧版 DSH 或插件漏写了一个字段，而 DSH 升级时必须要有它。',
      repair: '从这条消息的另一份副本补上，或填入中性的值。',
      detail: '字段：{field}',
    },
  },
  'source-form-mismatch': {
    severity: 'error',
    dshSays: [
      'summary requires notice form',
      'sections require snapshot form',
      'summary must be a string',
      'sections must be an array',
    ],
    en: {
      title: "A plugin's message has mixed-up display hints",
      what: "A plugin labelled its message as one kind of note and gave it the parts of another. DSH's upgrade refuses that.",
      repair: 'Changes the label to fit the parts. Nothing is removed from the message.',
    },
    'zh-CN': {
      title: '插件消息的显示提示不匹配',
      what: '插件把消息标成了一种样式，却附带了另一种样式的内容，DSH 升级时会拒绝。',
      repair: '修改样式标记，使它与内容相符。消息内容不会减少。',
    },
  },
  'source-kind-retired': {
    severity: 'error',
    dshSays: ['cannot safely transform unclassified message source'],
    en: {
      title: 'A message comes from a source that DSH no longer knows',
      what: "File mentions, hints and some plugins marked their messages with names that DSH's upgrade does not accept. DSH often shows only “gateway/internal”.",
      repair:
        'Marks the message as coming from a plugin of that name. Its text is unchanged, and any detail that no longer fits is listed on the receipt.',
      detail: 'Source: {kind}',
    },
    'zh-CN': {
      title: '消息的来源已不被 DSH 识别',
      what: '文件引用、提示和一些插件给消息标的来源名称不被 DSH 的升级过程接受。DSH 往往只显示“gateway/internal”。',
      repair: '把消息标为来自同名的插件。消息文字不变，放不下的附加信息会列在修复回执上。',
      detail: '来源：{kind}',
    },
  },
  'replay-state-flat': {
    severity: 'advice',
    dshSays: ['replayState has unexpected member'],
    en: {
      title: "A provider's replay data has an old layout",
      what: 'An older provider adapter stored its replay data in a layout that some DSH builds refuse to upgrade.',
      repair: 'Moves the same data into the current layout. Nothing is lost.',
    },
    'zh-CN': {
      title: '服务商的重放数据是旧格式',
      what: '旧版的服务商适配器保存重放数据的格式，会被某些 DSH 版本在升级时拒绝。',
      repair: '把同样的数据改存为现在的格式，不会丢失任何内容。',
    },
  },
} satisfies CatalogueFamily
