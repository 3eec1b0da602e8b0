const LOG_LINE = [
  /^[[(]?(?:\d{4}[-/]\d\d[-/]\d\d[T ]|[A-Z][a-z]{2} +\d{1,2} )?\d\d:\d\d:\d\d/,
  /^[[(]?(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|FATAL|CRITICAL)\b/,
  /^.{0,40}\s[[(]?(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL)[\]):\s]/,
  /^at \S.{0,300}(?::\d+\)?|\))$/,
  /^File ".{1,300}", line \d+/,
  /^npm (?:ERR!|WARN|error|warn) /,
  /^\[ *\d+\.\d+\] /,
  /^\S+ \S+ \S+ \[\d\d\/\w{3}\/\d{4}:/,
  /^\{.*\}$/,
  /^(?:time|ts|level)=\S+ \w+=/,
];

const TRACE_START = /^(?:Traceback \(most recent call last\):|goroutine \d+ \[|diff --git )/;

/** How many lines read as a program's output, or 0 if too few do to call the text a log. */
export function pastedLogLines(text: string): number {
  const lines = text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  if (lines.length > 2 && lines.some((line) => TRACE_START.test(line))) return lines.length;
  const logged = lines.filter((line) => LOG_LINE.some((shape) => shape.test(line))).length;
  return logged >= 3 && logged * 3 >= lines.length ? logged : 0;
}
