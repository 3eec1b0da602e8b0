export * from '../../shared/unicode.ts';
