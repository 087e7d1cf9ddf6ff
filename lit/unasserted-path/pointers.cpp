// A smart pointer produces nothing, whoever wrote it.
// RUN: %check vacuity-unasserted-path

//--- test/pointers.cpp
#include "handle.h"
#include <gtest/gtest.h>

TEST(Handle, Arrow) {
  const mail::Handle folder = mail::share(new mail::Folder("three messages"));
  for (std::size_t i = 0; i < folder->size(); ++i)
    EXPECT_TRUE(mail::fetch(i).ok());
}

TEST(Handle, Star) {
  const mail::Handle folder = mail::share(new mail::Folder("three messages"));
  for (int id : *folder)
    EXPECT_GT(id, 0);
}

TEST(Handle, Query) {
  const mail::Handle folder = mail::share(new mail::Folder("three messages"));
  for (int id : folder->ids()) // CHECK-WARNING: unasserted-path
    EXPECT_GT(id, 0);
}

//--- src/handle.h
#include "mail.h"
namespace mail {
struct Handle {
  Folder *operator->() const;
  Folder &operator*() const;
};
Handle share(Folder *folder);
} // namespace mail
