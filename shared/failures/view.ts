import type { Translated } from '../language.ts'

export const view = {
  'view-scratch': {
    en: 'This view needs a temporary file in {folder}, which could not be written ({cause}). Free some disk space and try again. The session was not touched.',
    'zh-CN':
      '显示此内容需要在 {folder} 写入临时文件，但写入失败（{cause}）。请腾出一些磁盘空间后重试。会话没有被改动。',
  },
} satisfies Record<string, Translated>
