// Loaded first into Electron: prints the time at which an element that BENCH_SELECTOR names has been drawn, and exits.
const { app } = process.getBuiltinModule('node:module').createRequire(__filename)('electron')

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
