import js from '@eslint/js';
import typescript from 'typescript-eslint';

export default typescript.config(
  { ignores: ['build/'] },
  js.configs.recommended,
  typescript.configs.strict,
  // The type checker finds undefined names, and knows which ones a page's other scripts define.
  { rules: { 'no-undef': 'off' } },
  {
    files: ['tools/html/assets/*.js'],
    languageOptions: { sourceType: 'script' },
    rules: { '@typescript-eslint/no-unused-vars': ['error', { vars: 'local' }] },
  },
);
