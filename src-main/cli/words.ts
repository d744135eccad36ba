import type { Risk } from '#shared/findings.ts'
import type { Translated } from '#shared/language.ts'
import type { Judge, Verdict } from '#shared/sessions.ts'

export const verdictWords: Record<Verdict, Translated> = {
  ok: { en: 'healthy', 'zh-CN': '正常' },
  unmigrated: { en: 'healthy (older format)', 'zh-CN': '正常（旧格式）' },
  repairable: { en: 'repairable', 'zh-CN': '可修复' },
  unrepairable: { en: 'not repairable', 'zh-CN': '无法修复' },
  corrupt: { en: 'unreadable', 'zh-CN': '无法读取' },
  'too-new': { en: 'too new', 'zh-CN': '格式过新' },
  empty: { en: 'empty', 'zh-CN': '空会话' },
  unknown: { en: 'not checked', 'zh-CN': '未检查' },
}

export const riskWords: Record<Risk, Translated> = {
  low: { en: 'low risk', 'zh-CN': '低风险' },
  medium: { en: 'medium risk', 'zh-CN': '中风险' },
  high: { en: 'high risk', 'zh-CN': '高风险' },
}

export const severityWords = {
  error: { en: 'error', 'zh-CN': '错误' },
  advice: { en: 'advice', 'zh-CN': '建议' },
}

export const judgeWords: Record<Judge['by'], Translated> = {
  'built-in': { en: 'built-in checks, as of DSH {dshVersion}', 'zh-CN': '内置检查（依据 DSH {dshVersion}）' },
  referee: { en: 'your DSH {dshVersion}', 'zh-CN': '本机的 DSH {dshVersion}' },
}

export const dshSaysWords = { en: 'DSH says: {text}', 'zh-CN': 'DSH 的报错：{text}' }

export const nextWords = { en: 'Next: {command}', 'zh-CN': '下一步：{command}' }

export const pendingWords = {
  cache: {
    en: 'Its cache in DSH is still to be reset: quit DSH, then run "dsh-workbench backups".',
    'zh-CN': 'DSH 对该会话的缓存尚未重置：请退出 DSH，然后运行 dsh-workbench backups。',
  },
  workspace: {
    en: 'Its workspace is still to be updated: quit DSH, then run "dsh-workbench backups".',
    'zh-CN': '该会话的工作区归属尚未更新：请退出 DSH，然后运行 dsh-workbench backups。',
  },
}
