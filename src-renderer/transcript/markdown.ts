import MarkdownIt from 'markdown-it'
import { h, type VNodeChild } from 'vue'
import VisibleText from '../inspect/VisibleText.vue'

const parser = new MarkdownIt({ breaks: true })

type Token = ReturnType<typeof parser.parse>[number]

/** What a link or an image becomes. Neither is ever an `<a>` or an `<img>`, so nothing can load or navigate. */
export type Inert = (kind: 'link' | 'image', address: string, label: VNodeChild[]) => VNodeChild

const visible = (text: string): VNodeChild => h(VisibleText, { text })

function leaf(token: Token, inert: Inert): VNodeChild {
  switch (token.type) {
    case 'inline':
      return build((token.children ?? []).values(), inert)
    case 'image':
      return inert('image', String(token.attrGet('src')), [visible(token.content)])
    case 'code_inline':
      return h('code', [visible(token.content)])
    case 'fence':
    case 'code_block':
      return h('pre', { class: 'code' }, [visible(token.content.replace(/\n$/, ''))])
    case 'softbreak':
    case 'hardbreak':
    case 'hr':
      return h(token.tag)
    default:
      return visible(token.content)
  }
}

function branch(token: Token, children: VNodeChild[], inert: Inert): VNodeChild {
  if (token.hidden) return children
  if (token.type === 'link_open') return inert('link', String(token.attrGet('href')), children)
  // A message's headings are no part of the window's outline.
  if (token.type === 'heading_open') return h('p', { class: ['heading', token.tag] }, children)
  const align = /left|center|right/.exec(String(token.attrGet('style')))?.[0]
  return h(token.tag, { start: token.attrGet('start'), class: align }, children)
}

function build(tokens: Iterator<Token>, inert: Inert): VNodeChild[] {
  const nodes: VNodeChild[] = []
  for (let next = tokens.next(); !next.done && next.value.nesting >= 0; next = tokens.next()) {
    nodes.push(next.value.nesting > 0 ? branch(next.value, build(tokens, inert), inert) : leaf(next.value, inert))
  }
  return nodes
}

/** Markdown as Vue nodes. HTML in it stays text. */
export const renderMarkdown = (text: string, inert: Inert): VNodeChild[] =>
  build(parser.parse(text, {}).values(), inert)
