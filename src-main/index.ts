import { app } from 'electron'
import { productName } from '../package.json'
import { pathArgument } from './desktop/arguments.ts'
import { startDesktop } from './desktop/desktop.ts'
import { confineBeforeReady } from './desktop/security.ts'

app.setName(productName)
const openPath = pathArgument(process.argv, process.defaultApp ? 2 : 1, process.cwd())

// A second instance hands its path to the first and leaves.
if (app.requestSingleInstanceLock({ openPath })) {
  confineBeforeReady()
  startDesktop(openPath)
} else {
  app.quit()
}
