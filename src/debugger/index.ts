export { Debugger } from './debugger.ts';
