import { createPinia } from 'pinia'
import { createApp, defineAsyncComponent, type Component } from 'vue'
import './theme.css'
import App from './app/App.vue'
import { useSettings } from './app/settings.ts'
import { useToasts } from './components/toasts.ts'
import { i18n, prepareFormatters } from './i18n.ts'

const card = defineAsyncComponent(() => import('./health/HealthCard.vue') as Promise<Component>)
const app = createApp(location.hash === '#card' ? card : (App as Component))
  .use(createPinia())
  .use(i18n)

// A failure that no screen handles is still told to the user.
app.config.errorHandler = (error): void => useToasts().fail(error)
window.addEventListener('unhandledrejection', ({ reason }) => useToasts().fail(reason))

await useSettings().load()
app.mount('#app')
requestIdleCallback(prepareFormatters)
