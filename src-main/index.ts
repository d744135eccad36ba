import { app } from 'electron'
import { productName } from '../package.json'
import { startDesktop } from './desktop/desktop.ts'
import { confineBeforeReady } from './desktop/security.ts'

app.setName(productName)

// A second instance hands its command line to the first and leaves. It must add no data of its own:
// on Linux, Electron 41 fails to read some, and the second instance then kills the first.
if (app.requestSingleInstanceLock()) {
  confineBeforeReady()
  startDesktop()
} else {
  app.quit()
}
