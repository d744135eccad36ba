import type { Translated } from '../language.ts'

export const repair = {
  'proof-failed': {
    en: 'The repaired log would not hold the message in row {row}, so it was not written.',
    'zh-CN': '修复后的日志会缺少第 {row} 行的消息，因此没有写入。',
  },
  'result-not-clean': {
    en: 'The repaired log would still have faults ({faults}), so it was not written.',
    'zh-CN': '修复后的日志仍有问题（{faults}），因此没有写入。',
  },
  'ranges-past-limit': {
    en: 'The reference ranges in this log stand for more than {limit} events, which is past the limit.',
    'zh-CN': '此日志中的引用区间展开后超过 {limit} 个事件，超出了上限。',
  },
  'not-format-v0': {
    en: 'DSH 0.1.1 reads only format v0, and this log is v{version}.',
    'zh-CN': 'DSH 0.1.1 只能读取 v0 格式，而此日志是 v{version}。',
  },
  'tool-never-called': {
    en: 'This session has no call to the tool “{tool}”.',
    'zh-CN': '此会话中没有对工具“{tool}”的调用。',
  },
  'tool-not-declared': {
    en: 'The session’s latest request has no tool “{tool}”. Choose one that still exists.',
    'zh-CN': '此会话最近一次请求中没有工具“{tool}”。请选择一个仍然存在的工具。',
  },
  'not-in-model-view': {
    en: 'The model sees no message at seq {seq} that can be withdrawn.',
    'zh-CN': '序号 {seq} 处没有模型可见且可以撤回的消息。',
  },
  'seq-ambiguous': {
    en: 'More than one message has seq {seq}. Pick the message in the window’s transcript, or repair the session first and look up its new seq.',
    'zh-CN': '有多条消息的 seq 都是 {seq}。请在窗口的“对话记录”中选择要撤回的消息，或先修复会话，再查看它的新 seq。',
  },
  'calls-still-open': {
    en: 'The message at seq {seq} has tool calls with no result yet. Open the session in DSH once, so that it closes them.',
    'zh-CN': '序号 {seq} 的消息中还有工具调用没有结果。请先在 DSH 中打开一次此会话，让它结束这些调用。',
  },
} satisfies Record<string, Translated>
