import type { CatalogueFamily } from './entry.ts'

export const referee = {
  'referee-refuses': {
    severity: 'error',
    dshSays: [],
    en: {
      title: 'Your installed DSH refuses this session',
      what: 'The built-in checks expect this session to open, but the DSH installed on this computer refuses it. The two follow different versions of the format.',
      repair:
        'Update DSH and check again first. Where it refuses particular rows, the repair sets those aside in the backup. Otherwise nothing is changed: export the conversation and send a bug report, which holds no conversation text.',
      detail: 'DSH {version} was asked.',
    },
    'zh-CN': {
      title: '本机安装的 DSH 拒绝打开此会话',
      what: '内置检查认为这个会话可以打开，但本机安装的 DSH 拒绝了它。两者依据的格式版本不同。',
      repair:
        '请先升级 DSH 并重新检查。如果被拒绝的是个别记录行，修复会把它们移到备份中；否则不会改动任何内容，你可以导出对话，并提交一份不含对话内容的问题报告。',
      detail: '复核所用的 DSH 版本：{version}。',
    },
  },
} satisfies CatalogueFamily
