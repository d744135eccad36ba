export default {
  en: {
    name: 'DSH Repair Workbench',
    navigation: 'Main',
    sessions: 'Sessions',
    backups: 'Backups',
    settings: 'Settings',
    reveal: 'Show in folder',
  },
  'zh-CN': {
    name: 'DSH 修复工作台',
    navigation: '主导航',
    sessions: '会话',
    backups: '备份',
    settings: '设置',
    reveal: '在文件夹中显示',
  },
}
