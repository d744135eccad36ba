// DSH's published loader: lists a sessions root, inspects each session, and prints the number of events.
import { openPublishedStore } from '../../src-main/referee/published-store.ts'

const store = await openPublishedStore(process.argv[2]!)
let events = 0
for (const id of await store.listIds()) events += (await store.inspect(id)).events.length
console.log(events)
