from django.urls import include, path

from .views import learner, staff

class_patterns = [
    path("inbox/", staff.inbox, name="class_inbox"),
    path("inbox/<int:number>/", staff.thread, name="class_thread"),
    path("inbox/announcements/", staff.announcements, name="class_announcements"),
    path("mine/ask/<slug:question>/", learner.ask, name="ask"),
    path("mine/second-look/<slug:question>/", learner.second_look, name="second_look"),
    path("mine/threads/<int:number>/", learner.thread, name="own_thread"),
]
urlpatterns = [path("classes/<slug:klass>/", include(class_patterns))]
