import type { CatalogueFamily } from './entry.ts'

export const behaviour = {
  'dead-tool-loop': {
    severity: 'advice',
    dshSays: ['UNKNOWN_TOOL'],
    en: {
      title: 'The model keeps calling a tool that is gone',
      what: 'A plugin was removed, and the model imitates its own earlier calls to it instead of answering.',
      repair: 'Install the plugin again, or rename the old calls to a tool that still exists.',
      detail: '{calls} failed calls to {tool}',
    },
    'zh-CN': {
      title: '模型反复调用已经不存在的工具',
      what: '插件被移除后，模型仍在模仿自己以前对它的调用，而不是给出回答。',
      repair: '重新安装该插件，或者把以前的调用改名为一个仍然存在的工具。',
      detail: '对 {tool} 的调用失败了 {calls} 次',
    },
  },
  'degenerate-output': {
    severity: 'advice',
    dshSays: [],
    en: {
      title: 'An answer went wrong in a way that the model may imitate',
      what: 'An answer repeats itself endlessly, has reasoning but no reply, or shows raw tool markup as text. The log is not damaged.',
      repair: "If later answers do the same, withdraw this one from the model's view.",
    },
    'zh-CN': {
      title: '有一条异常的回答，模型可能会模仿它',
      what: '这条回答在无休止地重复、只有思考没有答复，或者把工具调用的标记当成文字输出了。日志并没有损坏。',
      repair: '如果后面的回答也变成这样，请把这一条从模型可见的内容中撤回。',
    },
  },
  'turn-without-work': {
    severity: 'advice',
    dshSays: [],
    en: {
      title: 'A message was taken but never answered',
      what: 'DSH took a message from its queue and the turn ended before the model saw it, so it seemed to vanish.',
      repair: 'Its text is still in the log at the place shown. Copy it and send it again.',
    },
    'zh-CN': {
      title: '有一条消息被接收了，却没有得到处理',
      what: 'DSH 从队列里取出了消息，但在模型看到之前这一轮就结束了，所以消息看起来像是消失了。',
      repair: '消息文字仍在日志中标出的位置，可以复制后重新发送。',
    },
  },
  'folding-plugin-active': {
    severity: 'advice',
    dshSays: [],
    en: {
      title: 'A plugin keeps rewriting this conversation',
      what: 'A plugin has folded the same stretch of history again and again. Such plugins can separate a tool call from its result, which makes every request fail.',
      repair: 'Turn the plugin off before you repair or continue this session.',
      detail: 'Plugin: {plugin}',
    },
    'zh-CN': {
      title: '有插件在不断改写这段对话',
      what: '某个插件反复折叠同一段历史。这类插件可能把工具调用和结果拆开，导致每次请求都失败。',
      repair: '修复或继续这个会话之前，请先停用该插件。',
      detail: '插件：{plugin}',
    },
  },
  'history-too-large': {
    severity: 'advice',
    dshSays: ['Maximum call stack size exceeded', 'Invalid string length'],
    en: {
      title: 'The session is very large',
      what: 'DSH loads a whole session at once. At this size it can freeze or run out of memory.',
      repair: 'Shrink the session, or continue in a copy with only the last turns.',
      detail: '{events} events',
    },
    'zh-CN': {
      title: '会话非常大',
      what: 'DSH 会一次性加载整个会话。到了这个规模，它可能卡住或耗尽内存。',
      repair: '给会话瘦身，或者在只保留最近几轮的副本里继续。',
      detail: '共 {events} 个事件',
    },
  },
  'preset-missing': {
    severity: 'advice',
    dshSays: ['agent-presets: preset', 'Unknown agent preset'],
    en: {
      title: 'The session uses a preset that was not found',
      what: 'DSH does not ship this preset, and no settings or installed plugin were found to declare it. If it was renamed or its plugin was removed, the session cannot be continued.',
      repair:
        'If DSH continues the session, do nothing. Otherwise install the plugin again, or replace the preset with one that exists. The old "code" is now "ptc".',
      detail: 'Preset: {preset}. Available: {available}',
    },
    'zh-CN': {
      title: '找不到会话使用的预设',
      what: 'DSH 没有自带这个预设，也没有找到声明它的配置或插件。如果它已改名，或所属的插件已被移除，会话就无法继续。',
      repair:
        '如果 DSH 能继续这个会话，则无需处理；否则请重新安装该插件，或者把预设换成现有的一个。原来的 code 现在叫 ptc。',
      detail: '预设：{preset}。可用的预设：{available}',
    },
  },
  'parent-missing': {
    severity: 'advice',
    dshSays: [],
    en: {
      title: 'The session that this one came from is not here',
      what: 'This is a subagent or a fork of a session that was deleted or not copied along. It can still be read by itself.',
      repair: 'Nothing needs repair. Copy the parent session here if you want to reach this one from it.',
      detail: 'Parent: {parent}',
    },
    'zh-CN': {
      title: '找不到这个会话的上级会话',
      what: '它是某个会话的子代理或分支，而那个会话已被删除或没有一起复制过来。它本身仍然可以单独查看。',
      repair: '不需要修复。如果想从上级会话进入它，请把上级会话也复制到这里。',
      detail: '上级会话：{parent}',
    },
  },
} satisfies CatalogueFamily
