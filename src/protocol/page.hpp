#pragma once

#include <tuple>

#include "protocol/page_accessibility.hpp"
#include "protocol/page_platform.hpp"
#include "protocol/page_state.hpp"
#include "protocol/page_study.hpp"
#include "protocol/page_user_data.hpp"

// The interface between the views and the page's JavaScript. A service is a function exported by a module in
// web/page/services/; it declares its `name` ("module.function"), `Argument` and `Reply`. An event goes from
// the page to the views; it declares its `name` and `Payload`. `Done` stands for no value.

namespace formicarium::ui {

using PageServices =
    std::tuple<service::CancelWorkerRequests, service::GetWorkerProgress, service::GetPreferences,
               service::SetDarkTheme, service::GetPixelRatio, service::RequestFrame, service::WaitForFrameEnd,
               service::SetFullScreen, service::GetFontFiles, service::MeasureText, service::RasteriseText,
               service::SaveImage, service::SaveCsv, service::SaveNotices, service::UpdateMirror,
               service::PublishFacts, service::ShowLink, service::GetVersion, service::ListDataSets,
               service::LoadSetups, service::SaveSetups, service::LoadRunLog, service::SaveRunLog,
               service::LoadClusterNames, service::SaveClusterNames, service::LoadSessionList,
               service::SaveSessionList, service::ListLessons, service::SaveExampleLesson,
               service::SaveWorksheet, service::ListBanners, service::RespondToBanner, service::CancelBanner,
               service::GetReadOptions, service::ReviseReadOptions, service::GetPersistence,
               service::SetPersistence, service::CloseTable, service::ExportFiles, service::GetStudyMenu,
               service::OpenStudy, service::ShowStudySection, service::DownloadStudy>;

using PageEvents =
    std::tuple<event::Frame, event::ContextRestored, event::Resized, event::ProgressChanged,
               event::KeyPressed, event::WheelMoved, event::PreferencesChanged, event::ProjectorChanged,
               event::ControlUsed, event::FocusChanged, event::LinkOpened, event::LinkCopied,
               event::NoticePosted, event::DataSetsChanged, event::LessonsChanged, event::TableOpened,
               event::BannersChanged, event::DragChanged, event::StudyChanged>;

using PageOperations = std::tuple<GetTableMetadata>;

}  // namespace formicarium::ui
