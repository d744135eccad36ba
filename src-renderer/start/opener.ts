import { defineStore } from 'pinia'
import { ref, shallowRef } from 'vue'
import type { Listing } from '#shared/contract/sessions.ts'
import { toFailure, type Failure } from '#shared/failures/index.ts'
import type { DshHome } from '#shared/sessions.ts'
import { useNavigation } from '../app/navigation.ts'
import { useSettings } from '../app/settings.ts'
import { call } from '../bridge.ts'
import { useToasts } from '../components/toasts.ts'
import { language, t } from '../i18n.ts'
import { useOpenSession, type SessionTab } from '../session/open-session.ts'
import { useLibrary } from '../sessions/library.ts'
import { useWizard } from '../wizard/wizard.ts'

/** Every way to open a folder or a session. What is open stays open when the next one is refused. */
export const useOpener = defineStore('opener', () => {
  const navigation = useNavigation()
  const settings = useSettings()
  const library = useLibrary()
  const wizard = useWizard()
  const openSession = useOpenSession()
  const homes = shallowRef<DshHome[]>([])
  const failure = shallowRef<Failure>()
  const starting = ref(true)
  const busy = ref(false)
  let latest = 0

  async function list(ask: () => Promise<Listing>): Promise<Listing | undefined> {
    if (wizard.state?.step === 'running') {
      useToasts().say(t('start.waitForRepair'), 'info')
      return
    }
    const turn = ++latest
    busy.value = true
    failure.value = undefined
    try {
      const listing = await ask()
      // Receiving thousands of entries and drawing the list are two tasks, not one long one.
      await scheduler.yield()
      if (turn !== latest) return
      library.take(listing)
      return listing
    } catch (error) {
      if (turn === latest) failure.value = toFailure(error)
    } finally {
      if (turn === latest) busy.value = false
    }
  }

  async function switchTo(ask: () => Promise<Listing>): Promise<void> {
    const listing = await list(ask)
    if (!listing) return
    wizard.close()
    navigation.go('sessions')
    const [only] = listing.entries
    if (only && ['session', 'file'].includes(listing.location.kind)) await showSession(only.path)
  }

  const open = (path: string): Promise<void> => switchTo(() => call('open', { path }))
  const openDemo = (): Promise<void> => switchTo(() => call('openDemo', { language: language() }))

  async function pick(kind: 'folder' | 'file'): Promise<void> {
    const path = await call('pickPath', { kind })
    if (path) await open(path)
  }

  /** An installed DSH judges a session only when it is asked for by path. Its verdict comes as an event, or not at all. */
  const askReferee = (path: string): void => void call('diagnose', { path }).catch(() => undefined)

  async function rescan(): Promise<void> {
    const path = library.location?.path
    if (!path) return
    await list(() => {
      library.forgetVerdicts()
      return call('open', { path })
    })
    // Opening again has made main forget the second opinion and the plan on show.
    if (openSession.session) askReferee(openSession.session.path)
    if (wizard.state?.step === 'changes') wizard.showChanges()
  }

  async function showSession(path: string, tab?: SessionTab): Promise<void> {
    const known = library.diagnosed(path)
    if (known) askReferee(path)
    openSession.select(known ?? (await call('diagnose', { path })))
    openSession.show(openSession.place, tab ?? openSession.tab)
  }

  async function findHomes(): Promise<void> {
    homes.value = await call('findHomes')
  }

  async function openUsualHome(): Promise<void> {
    await findHomes()
    const used = homes.value.filter(({ sessions }) => sessions > 0).map(({ path }) => path)
    const path = settings.values.recentPaths.find((recent) => used.includes(recent)) ?? used[0]
    // Something may have been dropped during the search.
    if (path && !latest) await list(() => call('open', { path }))
  }

  async function start(): Promise<void> {
    const { openPath } = settings.startup
    await (openPath ? open(openPath) : openUsualHome()).finally(() => (starting.value = false))
  }

  return { homes, failure, starting, busy, start, open, openDemo, pick, rescan, findHomes, showSession }
})
