import { existsSync } from 'node:fs';
import { installWithApt } from '../../scripts/setup/apt.js';

/** Debian's own interpreter, which sees Debian's Python packages whatever comes first on the PATH. */
export const PYTHON = '/usr/bin/python3';

/** The packages that only benchmarks need, each with a file that shows it to be installed. */
const FILES = {
  'allegro5-doc': '/usr/share/doc/allegro5-doc/refman/index.html',
  'ant-doc': '/usr/share/doc/ant/manual/index.html',
  'apache2-doc': '/usr/share/doc/apache2-doc/manual/index.html',
  'cmake-doc': '/usr/share/doc/cmake-data/html/index.html',
  'cppreference-doc-en-html': '/usr/share/cppreference/doc/html/en/index.html',
  'csound-doc': '/usr/share/doc/csound-doc/html/index.html',
  'cups-server-common': '/usr/share/cups/doc-root/index.html',
  'debian-handbook': '/usr/share/doc/debian-handbook/html/en-US/index.html',
  'debian-reference-en': '/usr/share/debian-reference/index.en.html',
  'docbook-xsl-doc-html': '/usr/share/doc/docbook-xsl-doc-html/doc/index.html',
  'erlang-doc': '/usr/share/doc/erlang-doc/lib/stdlib-4.2/doc/html/index.html',
  'erlang-proper-doc': '/usr/share/doc/erlang-proper-doc/edoc/index.html',
  'exim4-doc-html': '/usr/share/doc/exim4-doc-html/spec_html/index.html',
  'fp-docs-3.2.2': '/usr/share/doc/fp-docs/3.2.2/rtl/index.html',
  'freetype2-doc': '/usr/share/doc/libfreetype-dev/reference/index.html',
  'gap-doc': '/usr/share/gap/doc/ref/chap0.html',
  'gimp-help-en': '/usr/share/gimp/2.0/help/en/index.html',
  'git-doc': '/usr/share/doc/git-doc/git.html',
  'graphviz-doc': '/usr/share/doc/graphviz/html/info/index.html',
  'grass-doc': '/usr/share/doc/grass-doc/html/index.html',
  'groovy-doc': '/usr/share/doc/groovy/gapi/index.html',
  'junit-doc': '/usr/share/doc/junit-doc/doc/api/index.html',
  'libapache2-mod-perl2-doc': '/usr/share/doc/libapache2-mod-perl2-doc/docs/2.0/api/APR.html',
  'libboost1.74-doc': '/usr/share/doc/libboost1.74-doc/doc/html/index.html',
  'libcommons-lang3-java-doc': '/usr/share/doc/libcommons-lang3-java/api/index.html',
  'libeigen3-doc': '/usr/share/doc/libeigen3-dev/html/index.html',
  'libghc-aeson-doc': '/usr/share/doc/libghc-aeson-doc/html/index.html',
  'libglib2.0-doc': '/usr/share/gtk-doc/html/gio/index.html',
  'libgtk-4-doc': '/usr/share/doc/libgtk-4-doc/gtk4/index.html',
  'libimage-exiftool-perl': '/usr/share/doc/libimage-exiftool-perl/html/TagNames/index.html',
  'libjs-jquery-ui-docs': '/usr/share/doc/libjs-jquery-ui-docs/examples/index.html',
  'libocamlgraph-ocaml-doc': '/usr/share/doc/libocamlgraph-ocaml-doc/html/index.html',
  'libvirt-doc': '/usr/share/doc/libvirt-doc/html/index.html',
  'libxml2-doc': '/usr/share/doc/libxml2/html/html/index.html',
  'lua-penlight-dev': '/usr/share/doc/lua-penlight-dev/docs/index.html',
  'maxima-doc': '/usr/share/doc/maxima-doc/html/maxima_toc.html',
  'mkdocs-doc': '/usr/share/doc/mkdocs/html/index.html',
  'mpich-doc': '/usr/share/doc/mpich-doc/html/index.html',
  'nim-doc': '/usr/share/doc/nim/html/index.html',
  'ntpsec-doc': '/usr/share/doc/ntpsec-doc/html/index.html',
  'octave-doc': '/usr/share/doc/octave/octave.html/index.html',
  'postfix-doc': '/usr/share/doc/postfix/html/index.html',
  'proftpd-doc': '/usr/share/doc/proftpd-doc/index.html',
  'python-django-doc': '/usr/share/doc/python-django-doc/html/index.html',
  'python-pygame-doc': '/usr/share/doc/python-pygame-doc/html/index.html',
  'qtbase5-doc-html': '/usr/share/qt5/doc/qtcore/qtcore-index.html',
  'racket-doc': '/usr/share/doc/racket/index.html',
  'ruby-benchmark-ips-doc': '/usr/share/doc/ruby-benchmark-ips-doc/html/index.html',
  'rust-doc': '/usr/share/doc/rust-doc/html/std/index.html',
  'scala-doc': '/usr/share/doc/scala-2.11/api/library/index.html',
  'shorewall-doc': '/usr/share/doc/shorewall-doc/html/index.html',
  'slurm-wlm-doc': '/usr/share/doc/slurm-wlm/html/man_index.html',
  'sqlite3-doc': '/usr/share/doc/sqlite3/index.html',
  'swi-prolog-doc': '/usr/share/swi-prolog/doc/Manual/index.html',
  tcllib: '/usr/share/doc/tcllib/html/cksum.html',
  'tomcat10-docs': '/usr/share/tomcat10-docs/docs/index.html',
  'twisted-doc': '/usr/share/doc/twisted-doc/html/api/index.html',
  'yard-doc': '/usr/share/doc/yard/doc/index.html',
  dokuwiki: '/usr/share/dokuwiki/doku.php',
  'libapache2-mod-php8.2': '/usr/lib/apache2/modules/libphp8.2.so',
  'python3-django': '/usr/lib/python3/dist-packages/django',
  'python3-gunicorn': '/usr/lib/python3/dist-packages/gunicorn',
  'python3.11-doc': '/usr/share/doc/python3.11/html/index.html',
};

/** Installs the package if it is absent, and gives the path of its file. */
export function requireDebianPackage(name: keyof typeof FILES): string {
  if (!existsSync(FILES[name])) installWithApt([name]);
  if (!existsSync(FILES[name]))
    throw new Error(`Not installed: ${name}. On Debian 12, run: sudo apt-get install ${name}`);
  return FILES[name];
}
