import type { MenuItemConstructorOptions as Item } from 'electron'
import type { MenuCommand } from '#shared/contract/desktop.ts'
import type { DesktopTexts } from './texts.ts'

export interface MenuActions {
  command: (command: MenuCommand) => void
  pick: (kind: 'folder' | 'file') => void
  open: (path: string) => void
  clearRecent: () => void
  showCard: () => void
}

interface MenuState {
  texts: DesktopTexts
  recentPaths: string[]
  isMac: boolean
}

const separator: Item = { type: 'separator' }

/** Electron labels its roles in English only. */
const roles = (texts: DesktopTexts, ...names: (keyof DesktopTexts & Item['role'])[]): Item[] =>
  names.map((role) => ({ role, label: texts[role] }))

export const editMenu = (texts: DesktopTexts, isEditable: boolean): Item[] =>
  isEditable ? roles(texts, 'cut', 'copy', 'paste', 'selectAll') : roles(texts, 'copy')

export function applicationMenu({ texts, recentPaths, isMac }: MenuState, actions: MenuActions): Item[] {
  const action = (id: keyof DesktopTexts, click: () => void, accelerator?: string): Item => ({
    id,
    label: texts[id],
    accelerator,
    click,
  })
  const command = (name: MenuCommand, accelerator?: string): Item =>
    action(name, () => actions.command(name), accelerator)
  const settings = command('settings', 'CmdOrCtrl+,')
  // A single ampersand in a label marks an access key.
  const recent = recentPaths.map((path): Item => ({
    label: path.replaceAll('&', '&&'),
    click: () => actions.open(path),
  }))

  const menus: Item[] = [
    {
      label: texts.file,
      submenu: [
        action('openFolder', () => actions.pick('folder'), 'CmdOrCtrl+O'),
        action('openFile', () => actions.pick('file'), 'CmdOrCtrl+Shift+O'),
        {
          id: 'recent',
          label: texts.recent,
          enabled: recent.length > 0,
          submenu: [...recent, separator, action('clearRecent', actions.clearRecent)],
        },
        command('demo'),
        separator,
        ...(isMac ? roles(texts, 'close') : [settings, separator, ...roles(texts, 'close', 'quit')]),
      ],
    },
    {
      label: texts.edit,
      submenu: [
        ...roles(texts, 'undo', 'redo'),
        separator,
        ...editMenu(texts, true),
        separator,
        command('find', 'CmdOrCtrl+F'),
      ],
    },
    {
      label: texts.session,
      submenu: [
        command('rescan', 'CmdOrCtrl+R'),
        command('repair', 'CmdOrCtrl+Enter'),
        separator,
        command('back', isMac ? 'Cmd+[' : 'Alt+Left'),
      ],
    },
    {
      label: texts.view,
      submenu: [
        command('sessions', 'CmdOrCtrl+1'),
        command('backups', 'CmdOrCtrl+2'),
        action('healthCard', actions.showCard, 'CmdOrCtrl+Shift+H'),
        separator,
        ...roles(texts, 'resetZoom', 'zoomIn', 'zoomOut'),
        separator,
        ...roles(texts, 'togglefullscreen'),
      ],
    },
  ]
  if (!isMac) return [...menus, { label: texts.help, submenu: roles(texts, 'about') }]
  const appItems = [
    ...roles(texts, 'about'),
    separator,
    settings,
    separator,
    ...roles(texts, 'hide', 'hideOthers', 'quit'),
  ]
  return [
    { role: 'appMenu', submenu: appItems },
    ...menus,
    { role: 'window', label: texts.window, submenu: roles(texts, 'minimize') },
  ]
}
