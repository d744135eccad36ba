import type { Translated } from '../language.ts'

export const desktop = {
  'bad-request': {
    en: 'The window made a request that was refused, and nothing was changed: {cause}',
    'zh-CN': '窗口发出的请求被拒绝，未做任何更改：{cause}',
  },
  'nothing-to-reveal': {
    en: '{path} is not there any more.',
    'zh-CN': '{path} 已不存在。',
  },
} satisfies Record<string, Translated>
