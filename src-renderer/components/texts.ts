export default {
  en: {
    loading: 'Loading…',
    failed: 'This could not be loaded',
    retry: 'Try again',
    cancel: 'Cancel',
    close: 'Close',
    copied: 'Copied',
    resize: 'Resize the panes',
    severity: { error: 'Problem', advice: 'Advice' },
    risk: { low: 'Low risk', medium: 'Medium risk', high: 'High risk' },
    riskMeans: {
      low: 'There is one right answer, and the conversation stays as it is.',
      medium: 'Adds a marked placeholder or makes a choice. No readable conversation is lost.',
      high: 'Sets part of the conversation aside. That part stays in the backup.',
    },
  },
  'zh-CN': {
    loading: '正在加载…',
    failed: '无法加载此内容',
    retry: '重试',
    cancel: '取消',
    close: '关闭',
    copied: '已复制',
    resize: '调整窗格大小',
    severity: { error: '问题', advice: '建议' },
    risk: { low: '低风险', medium: '中风险', high: '高风险' },
    riskMeans: {
      low: '只有一种正确的修法，对话内容保持不变。',
      medium: '会补入带标记的占位内容或做出取舍，可读的对话不会丢失。',
      high: '会移出一部分对话，移出的内容仍保存在备份中。',
    },
  },
}
