import { nextTick } from 'vue'
import type { MenuCommand } from '#shared/contract/desktop.ts'
import { HEALTH_TEXTS } from '#shared/health.ts'
import { on } from '../bridge.ts'
import { useToasts } from '../components/toasts.ts'
import { language } from '../i18n.ts'
import { useOpenSession } from '../session/open-session.ts'
import { useLibrary } from '../sessions/library.ts'
import { nameOf } from '../sessions/naming.ts'
import { useOpener } from '../start/opener.ts'
import { useWizard } from '../wizard/wizard.ts'
import { useNavigation } from './navigation.ts'

const searchField = (): HTMLInputElement | null => document.querySelector('input[type=search]:not([inert] *)')

/** Obeys the native menu, the health card, and paths that the system hands to the running app. */
export function followCommands(): void {
  const navigation = useNavigation()
  const library = useLibrary()
  const opener = useOpener()
  const open = useOpenSession()
  const wizard = useWizard()

  async function find(): Promise<void> {
    if (!searchField()) navigation.go('sessions')
    await nextTick()
    searchField()?.select()
  }

  function repair(): void {
    if (wizard.underWay) wizard.resume()
    else if (navigation.screen !== 'session') wizard.startMany(library.repairable)
    else if (open.preview?.risk) wizard.startSession(open.session!)
  }

  const commands: Record<MenuCommand, () => unknown> = {
    sessions: () => navigation.go('sessions'),
    backups: () => navigation.go('backups'),
    settings: () => navigation.go('settings'),
    back: () => (navigation.screen === 'wizard' ? wizard.back() : navigation.go('sessions')),
    demo: opener.openDemo,
    rescan: opener.rescan,
    find,
    repair,
  }

  on('menu', (command) => commands[command]())
  on('openPath', ({ path }) => void opener.open(path))
  on('evidence', ({ path }) => void opener.showSession(path, 'health'))
  on('healthFault', ({ path, id, opens }) => {
    const warning = HEALTH_TEXTS[opens ? 'faulty' : 'refused'][language()]
    useToasts().warn(`${nameOf(library.diagnosed(path) ?? { path, id })} · ${warning}`)
  })
}
