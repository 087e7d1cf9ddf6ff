// Qt Test, in a build that has not generated its .moc file yet.
// REQUIRES: qt5, qt6
// RUN: %check 'vacuity-*' -- %qt5 -fPIC
// RUN: %check 'vacuity-*' --prefix SIX -- %qt6 -fPIC

#include "mail.h"

#include <QtCore/QTimer>
#include <QtTest/qtestcase.h>
#include <QtTest/qtest.h>

/// It has private slots too, and is no test.
class Receiver : public QObject {
  Q_OBJECT
private slots:
  void arrived() { mail::flush(); }
};

class Inspector : public QObject {
  Q_OBJECT
public slots:
  void inspect() { QVERIFY(mail::connected()); }
};

class MailTest : public QObject {
  Q_OBJECT
  void prepare() { mail::flush(); }

public slots:
  void isPublic() { mail::flush(); }

private slots:
  void initTestCase() { prepare(); }
  void init() { QVERIFY(mail::connected()); }
  void ports_data() { QTest::addColumn<int>("port"); }
  void ports() {
    QFETCH(int, port);
    QCOMPARE(mail::port("smtp"), port);
  }
  void forgets();
  void onTimeout() { mail::flush(); }
  void onIdle() { mail::flush(); }

  void connects() {
    QTimer::singleShot(1, this, &MailTest::onTimeout);
    QTimer::singleShot(1, this, SLOT(onIdle()));
    QTRY_COMPARE(mail::unread(), 0);
  }

  void assertsInAnotherObject() {
    Inspector inspector;
    QMetaObject::invokeMethod(&inspector, "inspect");
  }

  void onlyMakesAnObject() { // CHECK-WARNING: no-assertion
    Receiver receiver;
    mail::flush();
  }

  void expectsAWarning() {
    QTest::ignoreMessage(QtWarningMsg, "no server");
    mail::flush();
  }

  void measures() {
    QBENCHMARK { mail::flush(); }
  }

  void tautologies() {
    const int unread = mail::unread();
    QCOMPARE(unread, unread); // CHECK-WARNING: tautology
    QTRY_VERIFY_WITH_TIMEOUT(mail::quota() >= 0, 10); // CHECK-WARNING: tautology
    QVERIFY2(unread >= 0, "a count");
#if QT_VERSION >= QT_VERSION_CHECK(6, 4, 0)
    QCOMPARE_GE(mail::quota(), 0u); // CHECK-SIX-WARNING: tautology
#endif
  }

  void returnsEarly() {
    if (!mail::connected())
      return; // CHECK-WARNING: unasserted-path
    QVERIFY(mail::unread() == 0);
  }

  void skips() {
    if (!mail::connected())
      QSKIP("needs a mail server");
    if (mail::unread())
      QSKIP(""); // CHECK-WARNING: unexplained-skip
    QVERIFY(mail::quota() > 0);
  }

  void throws() {
    QVERIFY_EXCEPTION_THROWN(mail::parse("@"), mail::Timeout);
    QVERIFY_EXCEPTION_THROWN(mail::send(""), std::exception); // CHECK-WARNING: unpinned-error
  }

  void handles() {
    try { // CHECK-WARNING: missing-fail
      mail::parse("@");
    } catch (const mail::BadAddress &error) {
      QCOMPARE(error.offset, 0);
    }
    try {
      mail::flush();
    } catch (...) {
      QFAIL("flush threw");
    }
  }
};

void MailTest::forgets() { mail::flush(); } // CHECK-WARNING: no-assertion

QTEST_APPLESS_MAIN(MailTest)

#include "qt.moc"
