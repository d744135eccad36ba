export default {
  en: {
    language: 'Language',
    theme: 'Appearance',
    system: 'System',
    light: 'Light',
    dark: 'Dark',
    referee: {
      title: 'Second opinion from your DSH',
      text: 'A DSH that is installed here also judges each session that you open, and every repair before it is written.',
      pick: 'Choose an install…',
      auto: 'Use the newest install',
      found:
        'None was found, so the built-in checks judge alone. | One install was found. | {count} installs were found.',
      off: 'Off',
      offNote: 'Only the built-in checks are used.',
      kind: { desktop: 'Desktop app', global: 'Installed with npm', npx: 'Run with npx', chosen: 'Chosen by you' },
    },
    card: {
      title: 'Health card',
      text: 'A small card above other windows. It follows your active session and warns of a full context or a failing tool.',
      show: 'Show',
      hide: 'Hide',
    },
  },
  'zh-CN': {
    language: '语言',
    theme: '外观',
    system: '跟随系统',
    light: '浅色',
    dark: '深色',
    referee: {
      title: '用你安装的 DSH 复核',
      text: '让本机安装的 DSH 也来判定你打开的每个会话，并在写入之前复核每次修复。',
      pick: '选择安装位置…',
      auto: '使用最新的版本',
      found: '没有找到已安装的 DSH，目前只使用内置检查。 | 找到 1 个已安装的 DSH。 | 找到 {count} 个已安装的 DSH。',
      off: '关闭',
      offNote: '只使用内置检查。',
      kind: { desktop: '桌面应用', global: '通过 npm 安装', npx: '通过 npx 运行', chosen: '手动选择' },
    },
    card: {
      title: '健康卡片',
      text: '一张浮在其他窗口之上的小卡片，跟随你正在使用的会话，在上下文快满或工具反复失败时提醒你。',
      show: '显示',
      hide: '隐藏',
    },
  },
}
