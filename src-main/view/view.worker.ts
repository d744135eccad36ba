import { serve } from '../worker/serve.ts'
import { createViewer } from './viewer.ts'

serve(createViewer())
