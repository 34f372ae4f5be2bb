import { buildTargets } from '../../esbuild.config.js';

export default () => buildTargets(['package', 'service']);
