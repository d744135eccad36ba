import { homedir } from 'node:os'
import { basename, dirname } from 'node:path'
import { WorkbenchError } from '#shared/failures/index.ts'
import { liesInStore } from '../store/any-store.ts'
import { rootsOf } from '../store/config.ts'
import { entriesOf, isWithin, realPath } from '../store/files.ts'
import { homeFrom } from '../store/home-path.ts'
import { isDemoRoot, isMarkerAtHome } from './marker.ts'

/** What DSH keeps in a home, even before its first session. */
const HOME_ENTRIES = new Set(['profiles', 'storages', 'attachments', 'settings.yaml', 'cordis.patch.yml'])
/** What a file manager leaves in a folder that is otherwise empty. */
const CLUTTER = new Set(['.DS_Store', 'desktop.ini'])

/** Lower case, because a folder that does not exist yet cannot tell whether its disk ignores case. */
const canonical = (path: string): string => realPath(path).toLowerCase()

/** Whether DSH, started as things are, would read this folder. */
function isConfigured(root: string): boolean {
  const { DSH_HOME, DSH_SESSION_ROOT } = process.env
  const homes = [undefined, DSH_HOME].map((setting) => homeFrom(setting, homedir()))
  const roots = homes.flatMap(rootsOf).map((setting) => setting.root)
  if (DSH_SESSION_ROOT?.trim()) roots.push(homeFrom(DSH_SESSION_ROOT, homedir()))
  const place = canonical(root)
  return homes.some((home) => canonical(home) === place) || roots.some((real) => isWithin(canonical(real), place))
}

/** The demo goes only into its own folder, or a new or empty one that no DSH uses. */
export function refuseRealStore(root: string): void {
  const real = realPath(root)
  if (isMarkerAtHome(real)) return
  // A marker that was written elsewhere came with a demo that was moved, or copied into a real store.
  const occupied = !isDemoRoot(real) && (liesInStore(real) || entriesOf(real).some(({ name }) => !CLUTTER.has(name)))
  const inHome = [root, real].some(
    (path) =>
      basename(path).toLowerCase() === 'sessions' &&
      entriesOf(dirname(path)).some(({ name }) => HOME_ENTRIES.has(name)),
  )
  if (occupied || inHome || isConfigured(root)) throw new WorkbenchError('demo-real-store', { path: root })
}
