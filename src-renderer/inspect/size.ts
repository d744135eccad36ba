import { reactive, watch, type Ref } from 'vue'

/** The inner size of an element, kept up to date. */
export function useSize(element: Readonly<Ref<HTMLElement | null>>): { width: number; height: number } {
  const size = reactive({ width: 0, height: 0 })
  watch(element, (target, _, onCleanup) => {
    if (!target) return
    const observer = new ResizeObserver(() =>
      Object.assign(size, { width: target.clientWidth, height: target.clientHeight }),
    )
    observer.observe(target)
    onCleanup(() => observer.disconnect())
  })
  return size
}
