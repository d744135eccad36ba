// Starts the app in BENCH_ENTRY, prints the time at which the element BENCH_SELECTOR has been drawn, and exits.
import { app } from 'electron'

const drawn = `new Promise((resolve) => {
  const look = () => document.querySelector(${JSON.stringify(process.env.BENCH_SELECTOR)})
    ? setTimeout(() => resolve(Date.now()))
    : requestAnimationFrame(look)
  requestAnimationFrame(look)
})`

app.once('web-contents-created', (_event, contents) => {
  contents.once('dom-ready', () => {
    void contents.mainFrame.executeJavaScript(drawn).then((time) => {
      console.log(time)
      app.exit()
    })
  })
})

await import(String(process.env.BENCH_ENTRY))
